#include "core/account/ConnectionString.h"

#include "core/account/Odbc.h"
#include "core/base/Files.h"

#include <QFile>

namespace snowdesk {
namespace {

QString braced(QString value)
{
    return '{' + value.replace('}', "}}") + '}';
}

// Only what the chosen method needs, so that a spare secret in the profile is never sent.
Result<QMap<QString, QString>> credentials(const Profile& profile)
{
    const QString method = profile.authenticator();
    if (method == u"snowflake_jwt" && profile.values.contains("private_key_raw")) {
        return QMap<QString, QString>{
            {"PRIV_KEY_BASE64", profile.value("private_key_raw").toUtf8().toBase64()},
            {"PRIV_KEY_PWD", profile.value("private_key_file_pwd")}};
    }
    if (method == u"snowflake_jwt") {
        return QMap<QString, QString>{{"PRIV_KEY_FILE", profile.value("private_key_file")},
                                      {"PRIV_KEY_FILE_PWD", profile.value("private_key_file_pwd")}};
    }
    if (method == u"oauth" || method == u"programmatic_access_token") {
        if (profile.values.contains("token_file_path")) {
            TRY_LET(token, readText(profile.value("token_file_path"), megabyte));
            return QMap<QString, QString>{{"TOKEN", token.trimmed()}};
        }
        return QMap<QString, QString>{{"TOKEN", profile.values.value("token", profile.value("password"))}};
    }
    QMap<QString, QString> settings;
    if (method.startsWith("oauth_")) {
        for (const QString& key : profile.values.keys().filter("oauth_")) {
            settings.insert(key.toUpper(), profile.value(key));
        }
    } else if (method != u"externalbrowser") {
        settings = {{"PWD", profile.value("password")},
                    {"PASSCODE", profile.value("passcode")},
                    {"PASSCODEINPASSWORD", profile.flag("passcode_in_password") ? "on" : ""}};
    }
    return settings;
}

} // namespace

Result<QString> findOdbcDriver(const Profile& profile)
{
    const QString hint = "Install it from https://docs.snowflake.com/en/developer-guide/odbc/odbc-download, "
                         "or set odbc_driver in the connection to its name or path.";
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
    for (const auto& [key, value] : profile.values.asKeyValueRange()) {
        if (key.startsWith("odbc.")) {
            settings.insert(key.section('.', 1).toUpper(), value);
        }
    }
    settings.insert("SERVER", url.host());
    settings.insert("PORT", url.port() < 0 ? QString() : QString::number(url.port()));
    settings.insert("SSL", url.scheme() == u"http" ? "off" : "");
    settings.insert("AUTHENTICATOR", profile.authenticator());
    for (const QString key : {"account", "role", "warehouse", "database", "schema"}) {
        settings.insert(key.toUpper(), profile.value(key));
    }

    // The closing semicolon keeps QODBC's stray NUL out of the last value.
    QString text = braced(profile.value("user")) + ';';
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        if (!value.isEmpty()) {
            text += key + '=' + braced(value) + ';';
        }
    }
    return ConnectionString{"DRIVER=" + braced(driver), text};
}

} // namespace snowdesk
