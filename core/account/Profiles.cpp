#include "core/account/Profiles.h"

#include "core/account/ChannelsSignIn.h"
#include "core/account/DataSources.h"
#include "core/account/ProfileSettings.h"
#include "core/account/SecretSources.h"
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

void addFromVariables(Profiles& profiles)
{
    for (const QString& name : connectionsInVariables()) {
        const auto sameName = [&](const Profile& other) { return other.name.toLower() == name; };
        if (std::ranges::none_of(profiles.all, sameName)) {
            profiles.all.append(resolved({name}));
        }
    }
    if (profiles.all.isEmpty() && !qEnvironmentVariableIsEmpty("SNOWFLAKE_ACCOUNT")) {
        profiles.all.append(resolved({"default"}));
    }
}

toml::table* sectionOf(toml::table& file, const Profile& profile)
{
    const std::string name = profile.name.toStdString();
    toml::table* nested = file["connections"][name].as_table();
    return nested ? nested : file[name].as_table();
}

// Changes the section, and the file's lines to match.
void replaceChannelsSettings(toml::table& section, QStringList& lines, const toml::table& settings)
{
    const qsizetype heading = qsizetype(section.source().begin.line) - 1;
    qsizetype last = heading;
    for (auto entry = section.begin(); entry != section.end();) {
        const toml::source_region region = entry->second.source();
        last = entry->second.is_table() ? last : std::max(last, qsizetype(region.end.line) - 1);
        if (nameOf(entry->first).toLower().replace('-', '_').startsWith(channelsPrefix)) {
            std::fill(lines.begin() + region.begin.line - 1, lines.begin() + region.end.line, QString());
            entry = section.erase(entry);
        } else {
            ++entry;
        }
    }
    const char* lineEnd = lines[heading].endsWith("\r\n") ? "\r\n" : "\n";
    for (const auto& [key, value] : settings) {
        std::ostringstream line;
        line << toml::toml_formatter(toml::table{{key, value.ref<std::string>()}},
                                     toml::format_flags::allow_unicode_strings);
        lines[last] += QString::fromStdString(line.str()).trimmed() + lineEnd;
        section.insert(key, value);
    }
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
    addFromVariables(profiles);
    if (inConfig && QFile::exists(connectionsPath)) {
        profiles.ignored = profilesIn(*inConfig, configPath).value_or(QList<Profile>());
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
        if (profile.name == wanted || (profile.fromVariables() && profile.name == wanted.toLower())) {
            return profile;
        }
        names.append(profile.name);
    }
    const auto hidden = std::ranges::find(ignored, wanted, &Profile::name);
    if (hidden != ignored.end() || (all.isEmpty() && !ignored.isEmpty())) {
        const Profile& meant = hidden != ignored.end() ? *hidden : ignored.first();
        return fail(QString("The connection %1 is ignored, because connections.toml exists.").arg(meant.name),
                    QString("Move it there as [%1], or remove connections.toml if nothing in it is needed.")
                        .arg(meant.name),
                    meant.place);
    }
    // SNOWFLAKE_ACCOUNT and its like name no connection, so where there is no other they serve any name.
    if (names == QStringList{"default"} && all.first().fromVariables() && ignored.isEmpty() &&
        connectionsInVariables().isEmpty()) {
        return resolved({wanted});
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
    TRY(checkNoSecretIsPasted(profile));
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

Status saveChannelsSettings(const Profile& profile)
{
    static const QRegularExpression afterLineEnd(R"((?<=\n))");
    Profile wanted = profile;
    wanted.values.removeIf([](const auto& setting) { return !setting.key().startsWith(channelsPrefix); });
    TRY(checkNoSecretIsPasted(wanted));
    const QString path = profile.place.file;
    if (!path.endsWith(".toml")) {
        return fail(QString("The connection %1 is not in a TOML file, so its settings cannot be saved.")
                        .arg(profile.name),
                    QString("Give them in variables that start with SNOWFLAKE_CONNECTIONS_%1_CHANNELS_.")
                        .arg(profile.name.toUpper()));
    }
    TRY_LET(text, readText(path, megabyte));
    TRY_LET(expected, parseToml(text, path));
    QStringList lines = QString(text.endsWith('\n') ? text : text + '\n').split(afterLineEnd);
    toml::table* section = sectionOf(expected, profile);
    if (section) {
        replaceChannelsSettings(*section, lines, storableSettings(wanted));
    }
    // An inline table, or one made of dotted keys, cannot be edited by lines.
    const QString whole = lines.join(QString());
    if (const auto written = parseToml(whole, path); !section || !written || *written != expected) {
        return fail("The settings cannot be saved in this file as it is laid out.",
                    "Give the connection a section of its own.", profile.place);
    }
    return writeFile(path, whole.toUtf8());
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
