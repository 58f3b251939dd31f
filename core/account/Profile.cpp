#include "core/account/Profile.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

// An account locator names its region after a dot, or in a setting of its own.
QString defaultHost(const Profile& profile)
{
    const QString account = profile.value("account").toLower().replace('_', '-');
    const QString region = profile.values.value("region", account.section('.', 1)).toLower();
    const bool unnamed = region.isEmpty() || region == u"us-west-2";
    return account.section('.', 0, 0) + (unnamed ? "" : '.' + region) +
           (region.startsWith("cn-") ? ".snowflakecomputing.cn" : ".snowflakecomputing.com");
}

} // namespace

bool Profile::flag(const QString& key) const
{
    static const QStringList no = {"", "false", "no", "off", "0"};
    return !no.contains(value(key), Qt::CaseInsensitive);
}

QString Profile::authenticator() const
{
    const QString stated = value("authenticator").toLower();
    if (!stated.isEmpty()) {
        return stated;
    }
    const bool hasKey = values.contains("private_key_file") || values.contains("private_key_raw");
    return hasKey ? "snowflake_jwt" : "snowflake";
}

bool Profile::promptsAtSignIn() const
{
    static const QStringList silent = {"snowflake_jwt", "programmatic_access_token", "oauth",
                                       "oauth_client_credentials", "workload_identity"};
    return !silent.contains(authenticator());
}

Result<QUrl> Profile::url() const
{
    if (value("account").isEmpty()) {
        return fail(QString("The connection %1 names no account.").arg(name),
                    "Add a line such as account = \"myorg-myaccount\".", place);
    }
    QUrl address;
    address.setScheme(values.value("protocol", "https").toLower());
    address.setHost(values.value("host", defaultHost(*this)));
    address.setPort(values.value("port", "-1").toInt());
    if (!address.isValid() || address.host().isEmpty() || address.port() == 0) {
        return fail(QString("The connection %1 has no valid host and port.").arg(name),
                    "Give the account as myorg-myaccount, and any host without https:// or a path.", place);
    }
    if (address.scheme() != u"https" && (address.scheme() != u"http" || !isLoopback(address.host()))) {
        return fail(QString("The connection %1 would send credentials unencrypted.").arg(name),
                    "Remove its protocol line: plain HTTP is for this machine only.", place);
    }
    return address;
}

bool isLoopback(const QString& host)
{
    static const QRegularExpression loopback(R"(\A(localhost|127(\.\d{1,3}){3}|::1)\z)");
    return loopback.match(host).hasMatch();
}

} // namespace snowdesk
