#include "core/account/Profiles.h"

#include "core/account/DataSources.h"
#include "core/account/Secrets.h"
#include "core/base/Files.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QStandardPaths>

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace snowdesk {
namespace {

Result<toml::table> readToml(const QString& path)
{
    if (!QFile::exists(path)) {
        return toml::table();
    }
    TRY_LET(text, readText(path, 4 * megabyte));
    try {
        return toml::parse(text.toStdString());
    } catch (const toml::parse_error& error) {
        // The parser's own description may quote the line, and so a password.
        return fail("This line is not valid TOML.",
                    "Write each setting as key = \"value\", once per section.",
                    {path, int(error.source().begin.line)});
    }
}

QString canonicalKey(const QString& key)
{
    static const QHash<QString, QString> aliases = {
        {"private_key_path", "private_key_file"},
        {"private_key_passphrase", "private_key_file_pwd"},
        {"username", "user"},
        {"accountname", "account"},
    };
    return aliases.value(key.toLower(), key.toLower());
}

QString textOf(const toml::node& node)
{
    if (const auto* number = node.as_integer()) {
        return QString::number(number->get());
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get() ? "true" : "false";
    }
    return QString::fromStdString(node.value_or(std::string()));
}

void applyEnvironment(Profile& profile)
{
    static const QStringList genericKeys = {"account",
                                            "user",
                                            "password",
                                            "host",
                                            "port",
                                            "protocol",
                                            "role",
                                            "warehouse",
                                            "database",
                                            "schema",
                                            "authenticator",
                                            "token",
                                            "token_file_path",
                                            "private_key_file",
                                            "private_key_path",
                                            "private_key_raw"};
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& key : genericKeys) {
        const QString value = environment.value("SNOWFLAKE_" + key.toUpper());
        if (!value.isEmpty() && !profile.values.contains(canonicalKey(key))) {
            profile.values.insert(canonicalKey(key), value);
        }
    }
    const QString prefix = "SNOWFLAKE_CONNECTIONS_" + profile.name.toUpper() + '_';
    for (const QString& variable : environment.keys()) {
        if (variable.startsWith(prefix)) {
            profile.values.insert(canonicalKey(variable.sliced(prefix.size())), environment.value(variable));
        }
    }
    if (environment.contains("PRIVATE_KEY_PASSPHRASE")) {
        profile.values.insert("private_key_file_pwd", environment.value("PRIVATE_KEY_PASSPHRASE"));
    }
}

QList<Profile> profilesIn(const toml::table& sections, const QString& path)
{
    QList<Profile> profiles;
    for (const auto& [name, section] : sections) {
        if (!section.is_table()) {
            continue;
        }
        Profile profile{
            QString::fromStdString(std::string(name)), {}, {path, int(section.source().begin.line)}};
        for (const auto& [key, value] : *section.as_table()) {
            profile.values.insert(canonicalKey(QString::fromStdString(std::string(key))), textOf(value));
        }
        applyEnvironment(profile);
        for (const char* key : {"private_key_file", "token_file_path"}) {
            if (profile.value(key).startsWith("~/")) {
                profile.values[key].replace(0, 1, QDir::homePath());
            }
        }
        profiles.append(profile);
    }
    return profiles;
}

} // namespace

Result<Profiles> Profiles::read(const QString& folder)
{
    const QString configPath = folder + "/config.toml";
    const QString connectionsPath = folder + "/connections.toml";
    TRY_LET(config, readToml(configPath));
    TRY_LET(connections, readToml(connectionsPath));

    Profiles profiles{folder};
    if (QFile::exists(connectionsPath)) {
        profiles.all = profilesIn(connections, connectionsPath);
    } else if (const toml::table* sections = config["connections"].as_table()) {
        profiles.all = profilesIn(*sections, configPath);
    }
    for (const Profile& source : readDataSources()) {
        if (std::ranges::count(profiles.all, source.name, &Profile::name) == 0) {
            profiles.all.append(source);
        }
    }
    profiles.defaultName = qEnvironmentVariable(
        "SNOWFLAKE_DEFAULT_CONNECTION_NAME",
        QString::fromStdString(config["default_connection_name"].value_or(std::string())));
    return profiles;
}

Result<Profile> Profiles::find(const QString& name) const
{
    QString wanted = name.isEmpty() ? defaultName : name;
    if (wanted.isEmpty()) {
        wanted = all.size() == 1 ? all.first().name : "default";
    }
    QStringList names;
    for (const Profile& profile : all) {
        if (profile.name == wanted) {
            return profile;
        }
        names.append(profile.name);
    }
    if (names.isEmpty()) {
        return fail("No Snowflake connection is set up.", "Add one to " + folder + "/connections.toml.");
    }
    return fail(QString("There is no connection named %1.").arg(wanted),
                "Choose one of: " + names.join(", ") + '.', {all.first().place.file});
}

Status Profiles::add(const Profile& profile) const
{
    if (profile.name.trimmed().isEmpty() || std::ranges::count(all, profile.name, &Profile::name) > 0) {
        return fail("The connection needs a name that no other has.");
    }
    TRY(profile.url());
    toml::table settings;
    for (const auto& [key, value] : profile.values.asKeyValueRange()) {
        if (key == u"port") {
            settings.insert("port", value.toInt());
        } else if (key == u"read_only" || key == u"production") {
            settings.insert(key.toStdString(), profile.flag(key));
        } else if (!secretKeys().contains(key)) {
            settings.insert(key.toStdString(), value.toStdString());
        }
    }
    toml::table section{{profile.name.toStdString(), settings}};

    // A new connections.toml would hide the connections in config.toml.
    const QString configPath = folder + "/config.toml";
    const bool inConfig = !all.isEmpty() && all.first().place.file == configPath;
    const QString path = inConfig ? configPath : folder + "/connections.toml";
    std::ostringstream added;
    added << toml::toml_formatter(inConfig ? toml::table{{"connections", section}} : section,
                                  toml::format_flags::allow_unicode_strings);

    TRY_LET(present, QFile::exists(path) ? readText(path, 4 * megabyte) : QString());
    const QString separator = present.isEmpty() ? "" : "\n";
    TRY(writeFile(path, QString(present + separator + QString::fromStdString(added.str()) + '\n').toUtf8()));
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner); // Snowflake's CLI insists
    return {};
}

QString snowflakeHome()
{
    const QString preferred = qEnvironmentVariable("SNOWFLAKE_HOME", QDir::homePath() + "/.snowflake");
    if (QFileInfo(preferred).isDir()) {
        return preferred;
    }
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/snowflake";
}

} // namespace snowdesk
