#include "core/account/ConnectionString.h"

#include "core/account/Odbc.h"
#include "core/account/SecretSources.h"
#include "core/base/Files.h"

#include <QFile>
#include <QRegularExpression>

namespace snowdesk {
namespace {

using DriverSettings = QMap<QString, QString>; // by the driver's key

QString escaped(QString value)
{
    return value.replace('}', "}}");
}

QString braced(const QString& value)
{
    return '{' + escaped(value) + '}';
}

Result<DriverSettings> keyPairSettings(const Profile& profile)
{
    const QString passphrase = profile.value("private_key_file_pwd");
    if (profile.values.contains("private_key_raw")) {
        return DriverSettings{{"PRIV_KEY_BASE64", profile.value("private_key_raw").toUtf8().toBase64()},
                              {"PRIV_KEY_PWD", passphrase}};
    }
    // Without the setting, the key may come from one under odbc.
    TRY_LET(file, profile.values.contains("private_key_file") ? secretFileOf(profile, "private_key_file")
                                                              : QString());
    return DriverSettings{{"PRIV_KEY_FILE", file}, {"PRIV_KEY_FILE_PWD", passphrase}};
}

Result<QString> tokenOf(const Profile& profile, const QString& otherwise)
{
    if (!profile.values.contains("token_file_path")) {
        return profile.values.value("token", otherwise);
    }
    TRY_LET(file, secretFileOf(profile, "token_file_path"));
    TRY_LET(token, readText(file, megabyte));
    return token.trimmed();
}

// Only what the chosen method needs, so that a spare secret in the profile is never sent.
Result<DriverSettings> credentials(const Profile& profile)
{
    const QString method = profile.authenticator();
    if (method == u"snowflake_jwt") {
        return keyPairSettings(profile);
    }
    if (method == u"oauth" || method == u"programmatic_access_token") {
        TRY_LET(token, tokenOf(profile, profile.value("password")));
        return DriverSettings{{"TOKEN", token}};
    }
    if (method == u"workload_identity") {
        TRY_LET(token, tokenOf(profile, {}));
        return DriverSettings{{"TOKEN", token},
                              {"WORKLOAD_IDENTITY_PROVIDER", profile.value("workload_identity_provider")}};
    }
    DriverSettings settings;
    if (method.startsWith("oauth_")) {
        for (const auto& [key, value] : profile.values.asKeyValueRange()) {
            if (key.startsWith("oauth_")) {
                settings.insert(key.toUpper(), value);
            }
        }
    } else if (method != u"externalbrowser") {
        settings = {{"PWD", profile.value("password")},
                    {"PASSCODE", profile.value("passcode")},
                    {"PASSCODEINPASSWORD", profile.flag("passcode_in_password") ? "on" : ""}};
    }
    return settings;
}

QString proxyOf(const Profile& profile)
{
    if (!profile.values.contains("proxy_host")) {
        return {};
    }
    QUrl proxy("http://" + profile.value("proxy_host").section("://", -1));
    proxy.setPort(profile.values.value("proxy_port", "-1").toInt());
    proxy.setUserName(profile.value("proxy_user"));
    proxy.setPassword(profile.value("proxy_password"));
    return proxy.toEncoded();
}

DriverSettings sessionSettings(const Profile& profile, const QUrl& url)
{
    // Okta's authenticator is an address, whose path keeps its letter case.
    const QString method = profile.authenticator();
    DriverSettings settings = {
        {"SERVER", url.host()},
        {"PORT", url.port() < 0 ? QString() : QString::number(url.port())},
        {"SSL", url.scheme() == u"http" ? "off" : ""},
        {"ACCOUNT", profile.value("account").section('.', 0, 0)},
        {"AUTHENTICATOR", method.startsWith("https://") ? profile.value("authenticator") : method},
        {"SECONDARYROLES", profile.value("secondary_roles")},
        {"PROXY", proxyOf(profile)}};
    for (const QString key : {"role", "warehouse", "database", "schema", "login_timeout", "network_timeout",
                              "client_session_keep_alive", "no_proxy"}) {
        settings.insert(key.toUpper(), profile.value(key));
    }
    return settings;
}

// As they stand in the connection string, and as the driver reads them.
QStringList secretsIn(const DriverSettings& settings)
{
    static const QRegularExpression secretKey(R"((PWD|PASSCODE|TOKEN|SECRET|BASE64|\APROXY)\z)");
    QStringList secrets;
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        if (!value.isEmpty() && key.contains(secretKey)) {
            secrets << escaped(value) << value;
        }
    }
    return secrets;
}

} // namespace

QUrl odbcDownloadPage()
{
    return {"https://docs.snowflake.com/en/developer-guide/odbc/odbc-download"};
}

Result<QString> findOdbcDriver(const Profile& profile)
{
    const QString hint = "Install it from " + odbcDownloadPage().toString() +
                         ", or set odbc_driver in the connection to its name or path.";
    const QString named = profile.value("odbc_driver");
    if (named.isEmpty()) {
        const QStringList candidates = odbc::installedDrivers().filter("snowflake", Qt::CaseInsensitive);
        if (candidates.isEmpty()) {
            return fail("Snowflake's ODBC driver is not installed.", hint, profile.place);
        }
        return candidates.first();
    }
    if (!QFile::exists(named) && !odbc::installedDrivers().contains(named, Qt::CaseInsensitive)) {
        return fail(QString("The ODBC driver %1 is not installed.").arg(named), hint, profile.place);
    }
    return named;
}

Result<ConnectionString> ConnectionString::from(const Profile& profile)
{
    TRY_LET(url, profile.url());
    TRY_LET(driver, findOdbcDriver(profile));
    TRY_LET(settings, credentials(profile));
    settings.insert(sessionSettings(profile, url));
    for (const auto& [key, value] : profile.values.asKeyValueRange()) {
        const QString driverKey = key.section('.', 1).toUpper();
        if (key.startsWith("odbc.") && settings.value(driverKey).isEmpty()) {
            if (driverKey == u"PRIV_KEY_FILE" || driverKey == u"PRIVATE_KEY_FILE" ||
                driverKey == u"TOKEN_FILE_PATH") {
                TRY(secretFileOf(profile, key));
            }
            settings.insert(driverKey, value);
        }
    }

    // The closing semicolon keeps QODBC's stray NUL out of the last value.
    QString text = braced(profile.value("user")) + ';';
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        if (!value.isEmpty()) {
            text += key + '=' + braced(value) + ';';
        }
    }
    // ODBC counts the string's length in 16 bits.
    if (text.size() + driver.size() > 32'000) {
        return fail(
            QString("The settings of the connection %1 are longer than the limit of 32,000 characters.")
                .arg(profile.name),
            "Check its token or key.", profile.place);
    }
    return ConnectionString{"DRIVER=" + braced(driver), text, secretsIn(settings)};
}

} // namespace snowdesk
