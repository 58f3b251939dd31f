#include "core/account/Profiles.h"

#include "core/account/DataSources.h"
#include "core/account/ProfileSettings.h"
#include "core/account/Secrets.h"
#include "core/base/Files.h"

#include <QDir>
#include <QStandardPaths>

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace snowdesk {
namespace {

Result<QString> readIfPresent(const QString& path)
{
    return QFile::exists(path) ? readText(path, megabyte) : QString();
}

// The parser limits the nesting of brackets, but follows a dotted key until the stack runs out.
Status checkDottedKeys(QStringView text, const QString& path)
{
    constexpr int mostDots = 200;
    int number = 0;
    for (const QStringView line : text.tokenize(u'\n')) {
        ++number;
        if (line.count('.') > mostDots) {
            return fail(QString("This line has more than the limit of %1 dots.").arg(mostDots), {},
                        {path, number});
        }
    }
    return {};
}

Result<toml::table> parseToml(const QString& text, const QString& path)
{
    TRY(checkDottedKeys(text, path));
    try {
        return toml::parse(text.toStdString());
    } catch (const toml::parse_error& error) {
        // The parser's own description may quote the line, and so a password.
        return fail("This line is not valid TOML.",
                    "Write each setting as key = \"value\", once per section, with plain spaces and quotes. "
                    "Put a value with backslashes in single quotes.",
                    {path, int(error.source().begin.line)});
    }
}

Result<toml::table> readToml(const QString& path)
{
    TRY_LET(text, readIfPresent(path));
    return parseToml(text, path);
}

QString nameOf(const toml::key& key)
{
    return QString::fromStdString(std::string(key));
}

void addSettings(Profile& profile, const toml::table& settings, const QString& prefix = {})
{
    for (const auto& [key, value] : settings) {
        if (const auto* text = value.as_string()) {
            profile.values.insert(prefix + nameOf(key), QString::fromStdString(text->get()));
        } else if (value.is_value()) {
            std::ostringstream written;
            written << toml::node_view(value);
            profile.values.insert(prefix + nameOf(key), QString::fromStdString(written.str()));
        }
    }
}

Result<QList<Profile>> profilesIn(const toml::table& sections, const QString& path)
{
    if (sections.size() > 1000) {
        return fail("The file has more than the limit of 1,000 connections.", {}, {path});
    }
    QList<Profile> profiles;
    for (const auto& [name, section] : sections) {
        const toml::table* settings = section.as_table();
        if (!settings) {
            continue;
        }
        // Snowsight offers [connections.NAME], and people paste that into either file.
        if (name == "connections" && settings->is_homogeneous(toml::node_type::table)) {
            TRY_LET(pasted, profilesIn(*settings, path));
            profiles += pasted;
            continue;
        }
        Profile profile{nameOf(name), {}, {path, int(section.source().begin.line)}};
        addSettings(profile, *settings);
        if (const toml::table* forDriver = (*settings)["odbc"].as_table()) {
            addSettings(profile, *forDriver, "odbc.");
        }
        profiles.append(resolved(profile));
    }
    return profiles;
}

// TOML sees [live] and [connections.live] as two things, and only one of them may say read_only.
Status checkNamesDiffer(const QList<Profile>& profiles)
{
    for (const Profile& profile : profiles) {
        if (const Profile& first = *std::ranges::find(profiles, profile.name, &Profile::name);
            &first != &profile) {
            return fail(QString("The connection %1 is also defined on line %2.")
                            .arg(profile.name, QString::number(first.place.line)),
                        "Remove or rename one of them.", profile.place);
        }
    }
    return {};
}

toml::table storableSettings(const Profile& profile)
{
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
    return settings;
}

} // namespace

Result<Profiles> Profiles::read(const QString& folder)
{
    const QString configPath = folder + "/config.toml";
    const QString connectionsPath = folder + "/connections.toml";
    TRY_LET(config, readToml(configPath));
    TRY_LET(connections, readToml(connectionsPath));

    const toml::table* inConfig = config["connections"].as_table();
    TRY_LET(all, inConfig && !QFile::exists(connectionsPath) ? profilesIn(*inConfig, configPath)
                                                             : profilesIn(connections, connectionsPath));

    TRY(checkNamesDiffer(all));

    Profiles profiles{folder, all};
    for (const Profile& source : readDataSources()) {
        if (std::ranges::count(profiles.all, source.name, &Profile::name) == 0) {
            profiles.all.append(resolved(source));
        }
    }
    profiles.defaultName = qEnvironmentVariable("SNOWFLAKE_DEFAULT_CONNECTION_NAME");
    if (profiles.defaultName.isEmpty()) {
        profiles.defaultName =
            QString::fromStdString(config["default_connection_name"].value_or(std::string()));
    }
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
    TRY(resolved(profile).url());
    const toml::table section{{profile.name.toStdString(), storableSettings(profile)}};

    // A new connections.toml would hide the connections in config.toml.
    const QString configPath = folder + "/config.toml";
    const bool inConfig = !all.isEmpty() && all.first().place.file == configPath;
    const QString path = inConfig ? configPath : folder + "/connections.toml";
    std::ostringstream added;
    added << toml::toml_formatter(inConfig ? toml::table{{"connections", section}} : section,
                                  toml::format_flags::allow_unicode_strings);

    TRY_LET(present, readIfPresent(path));
    const QString whole =
        present + (present.isEmpty() ? "" : "\n") + QString::fromStdString(added.str()) + '\n';
    if (!parseToml(whole, path)) {
        return fail("The connection cannot be added to this file as it is laid out.",
                    "Choose another name, or add it by hand.", {path});
    }
    TRY(writeFile(path, whole.toUtf8()));
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner); // Snowflake's CLI insists
    return {};
}

QString snowflakeHome()
{
    const QString preferred = expandedPath(qEnvironmentVariable("SNOWFLAKE_HOME", "~/.snowflake"));
    if (QFileInfo(preferred).isDir()) {
        return preferred;
    }
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/snowflake";
}

} // namespace snowdesk
