#include "core/account/DataSources.h"

#include <QHash>
#include <QRegularExpression>

#include <odbcinst.h>

namespace snowdesk {
namespace {

// Null for `section` lists the sections, and null for `key` lists the section's keys.
QStringList iniStrings(const char* section, const char* key)
{
    QByteArray buffer(65536, '\0');
    SQLGetPrivateProfileString(section, key, "", buffer.data(), int(buffer.size()) - 2, "odbc.ini");
    return QString::fromUtf8(buffer.first(buffer.indexOf(QByteArray(2, '\0'))))
        .split(QChar(), Qt::SkipEmptyParts);
}

QString profileKey(const QString& odbcKey)
{
    static const QHash<QString, QString> renamed = {{"driver", "odbc_driver"},
                                                    {"server", "host"},
                                                    {"uid", "user"},
                                                    {"pwd", "password"},
                                                    {"priv_key_file", "private_key_file"},
                                                    {"priv_key_file_pwd", "private_key_file_pwd"}};
    static const QStringList shared = {"account",         "port",      "role",          "warehouse",
                                       "database",        "schema",    "authenticator", "token",
                                       "token_file_path", "read_only", "production"};
    if (shared.contains(odbcKey) || odbcKey.startsWith("oauth_")) {
        return odbcKey;
    }
    return renamed.value(odbcKey, "odbc." + odbcKey);
}

} // namespace

QList<Profile> readDataSources()
{
    static const QRegularExpression snowflakesDriver("snow|sfodbc",
                                                     QRegularExpression::CaseInsensitiveOption);
    QList<Profile> profiles;
    for (const QString& name : iniStrings(nullptr, nullptr)) {
        Profile profile{name, {}, {"odbc.ini"}};
        for (const QString& key : iniStrings(qUtf8Printable(name), nullptr)) {
            profile.values.insert(profileKey(key.toLower()),
                                  iniStrings(qUtf8Printable(name), qUtf8Printable(key)).value(0));
        }
        const QString host = profile.value("host");
        if (!host.contains(".snowflakecomputing.", Qt::CaseInsensitive) &&
            !profile.value("odbc_driver").contains(snowflakesDriver)) {
            continue;
        }
        if (profile.value("account").isEmpty()) {
            profile.values.insert("account", host.section('.', 0, 0));
        }
        if (profile.values.take("odbc.ssl").toLower() == u"off") {
            profile.values.insert("protocol", "http");
        }
        profile.values.remove("odbc.description");
        profiles.append(profile);
    }
    return profiles;
}

} // namespace snowdesk
