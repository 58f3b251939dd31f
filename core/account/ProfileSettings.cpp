#include "core/account/ProfileSettings.h"

#include "core/account/ChannelsSignIn.h"
#include "core/account/PrivateKeyText.h"
#include "core/base/Files.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace snowdesk {
namespace {

using Settings = QMap<QString, QString>;

QString canonicalKey(const QString& written)
{
    static const QHash<QString, QString> aliases = {
        {"private_key_path", "private_key_file"},
        {"private_key_passphrase", "private_key_file_pwd"},
        {"accountname", "account"},
        {"username", "user"},
        {"rolename", "role"},
        {"warehousename", "warehouse"},
        {"dbname", "database"},
        {"schemaname", "schema"},
        {"readonly", "read_only"},
    };
    const QString key = written.toLower().replace('-', '_');
    return key.startsWith(channelsPrefix) ? channelsPrefix + canonicalKey(key.sliced(channelsPrefix.size()))
                                          : aliases.value(key, key);
}

void set(Settings& settings, const QString& key, const QString& value)
{
    // Snowsight writes this placeholder into the configuration that it offers to copy.
    if (value.isEmpty() || value == u"<none selected>") {
        settings.remove(canonicalKey(key));
    } else {
        settings.insert(canonicalKey(key), value);
    }
}

void fillGaps(Settings& settings, const QProcessEnvironment& environment)
{
    static const QStringList keys =
        QString("account user password host port protocol role secondary_roles warehouse database schema "
                "authenticator token token_file_path private_key_file private_key_path private_key_raw "
                "oauth_client_id oauth_client_secret oauth_authorization_url oauth_token_request_url "
                "oauth_redirect_uri oauth_scope workload_identity_provider odbc_driver")
            .split(' ');
    for (const QString& key : keys) {
        if (!settings.contains(canonicalKey(key))) {
            set(settings, key, environment.value("SNOWFLAKE_" + key.toUpper()));
        }
    }
}

void applyOverrides(Profile& profile, const QProcessEnvironment& environment)
{
    const QString prefix = "SNOWFLAKE_CONNECTIONS_" + profile.name.toUpper() + '_';
    for (const QString& variable : environment.keys()) {
        if (variable.startsWith(prefix)) {
            set(profile.values, variable.sliced(prefix.size()), environment.value(variable));
        }
    }
    if (const QString passphrase = environment.value("PRIVATE_KEY_PASSPHRASE"); !passphrase.isEmpty()) {
        profile.values.insert("private_key_file_pwd", passphrase);
    }
}

// People often paste the account's address where its identifier belongs.
void separateHostFromAccount(Settings& settings)
{
    static const QRegularExpression address(R"(\A(?:https://)?((.+)\.snowflakecomputing\.(?:com|cn))/?\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    if (const auto match = address.match(settings.value("account")); match.hasMatch()) {
        settings.insert("account", match.captured(2));
        settings.insert("host", settings.value("host", match.captured(1)));
    }
}

// Leaves one source of the key, in a form that the driver and OpenSSL both read.
void settleKey(Settings& settings)
{
    if (!settings.contains("private_key_file")) {
        if (const std::optional<QString> pem = asPem(settings.value("private_key_raw"))) {
            settings.insert("private_key_raw", *pem);
        }
        return;
    }
    settings.remove("private_key_raw"); // as Snowflake's CLI chooses
    const QString path = settings.value("private_key_file");
    // A pipe can be read only once.
    QString stored = QFileInfo(path).isFile() ? readText(path, megabyte).value_or(QString()) : QString();
    if (const std::optional<QString> pem = asPem(stored);
        pem && !stored.remove('\r').contains(pem->trimmed())) {
        settings.remove("private_key_file");
        settings.insert("private_key_raw", *pem);
    }
}

} // namespace

Profile resolved(const Profile& written)
{
    Profile profile{written.name, {}, written.place};
    Settings& settings = profile.values;
    for (const auto& [key, value] : written.values.asKeyValueRange()) {
        set(settings, key, value);
    }
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    fillGaps(settings, environment);
    applyOverrides(profile, environment);
    separateHostFromAccount(settings);
    settleCredential(settings);
    return profile;
}

void settleCredential(Settings& settings)
{
    for (const char* key : {"private_key_file", "token_file_path"}) {
        if (settings.contains(key)) {
            settings[key] = expandedPath(settings[key]);
        }
    }
    settleKey(settings);
}

QStringList connectionsInVariables()
{
    static const QRegularExpression account(R"(\ASNOWFLAKE_CONNECTIONS_(.+)_ACCOUNT(NAME)?\z)");
    QStringList names;
    for (const QString& variable : QProcessEnvironment::systemEnvironment().keys()) {
        const auto match = account.match(variable);
        if (match.hasMatch() && !qEnvironmentVariableIsEmpty(qPrintable(variable))) {
            names.append(match.captured(1).toLower());
        }
    }
    names.sort();
    return names;
}

QString expandedPath(const QString& path)
{
    return path.startsWith("~/") ? QDir::homePath() + path.sliced(1) : path;
}

} // namespace snowdesk
