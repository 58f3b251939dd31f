#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/project/TypedNames.h"
#include "core/project/Validation.h"

#include <set>

namespace snowdesk {
namespace {

constexpr int deepestNesting = 16;

// These helpers throw Malformed, which ProjectFile::parse catches.
void expectKeys(const Json& object, const char* what, std::initializer_list<const char*> known)
{
    if (!object.is_object()) {
        throw Malformed{QString("Expected %1 in braces.").arg(what)};
    }
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::none_of(known, [&key = key](const char* name) { return key == name; })) {
            throw Malformed{QString("\"%1\" is not a setting of %2. It takes: %3.")
                                .arg(key.c_str(), what, QStringList(known.begin(), known.end()).join(", ")),
                            key.c_str()};
        }
    }
}

const Json& member(const Json& object, const char* key, Json::value_t type)
{
    static const Json absent;
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
        return absent;
    }
    if (found->type() != type) {
        throw Malformed{QString("\"%1\" must be a JSON %2.").arg(key, Json(type).type_name()), key};
    }
    return *found;
}

QString text(const Json& object, const char* key)
{
    const Json& value = member(object, key, Json::value_t::string);
    return value.is_null() ? QString() : value.get<QString>();
}

template <typename T>
T orMalformed(Result<T> result, const QString& near)
{
    if (!result) {
        throw Malformed{result.error().text(), near};
    }
    return std::move(*result);
}

// People leave the quotes off a flag or a number.
QString scalar(const Json& value, const std::string& key)
{
    if (value.is_structured()) {
        throw Malformed{QString("\"%1\" must hold text.").arg(key.c_str()), key.c_str()};
    }
    return value.is_string() ? value.get<QString>() : QString(value.is_null() ? "" : value.dump().c_str());
}

QStringList texts(const Json& object, const char* key)
{
    QStringList list;
    for (const Json& item : member(object, key, Json::value_t::array)) {
        list.append(scalar(item, key));
    }
    return list;
}

Properties textMap(const Json& object, const char* key)
{
    Properties map;
    for (const auto& [name, value] : member(object, key, Json::value_t::object).items()) {
        map.insert(QString::fromStdString(name), scalar(value, name));
    }
    return map;
}

std::optional<qint64> sizeLimit(const Json& match, const char* key)
{
    const Json limit = match.value(key, Json());
    if (!limit.is_null() && (!limit.is_number_unsigned() || limit.get<qint64>() < 0)) {
        throw Malformed{QString("\"%1\" must be a whole number, zero or more.").arg(key), key};
    }
    return limit.is_null() ? std::nullopt : std::optional(limit.get<qint64>());
}

Rule readRule(const Json& rule)
{
    expectKeys(rule, "a rule", {"match", "set"});
    const Json match = rule.value("match", Json::object());
    expectKeys(match, "a rule's match",
               {"schema", "name", "type", "minRows", "maxRows", "minBytes", "maxBytes"});
    return {text(match, "schema"),
            text(match, "name"),
            text(match, "type"),
            textMap(rule, "set"),
            {sizeLimit(match, "minRows"), sizeLimit(match, "maxRows")},
            {sizeLimit(match, "minBytes"), sizeLimit(match, "maxBytes")}};
}

PropertyDefinition readDefinition(const Json& property)
{
    expectKeys(property, "a property", {"name", "type", "default", "choices", "appliesTo"});
    const QString type = text(property, "type");
    return {text(property, "name"),
            type.isEmpty() ? PropertyType::Text : orMalformed(propertyTypeNamed(type), type),
            scalar(property.value("default", Json()), "default"), texts(property, "choices"),
            texts(property, "appliesTo")};
}

class ProjectReader {
public:
    // Converts each entry of "objects" as the parser finishes it, so the whole tree is never in memory.
    bool take(int depth, Json::parse_event_t event, const Json& value)
    {
        using Event = Json::parse_event_t;
        if (depth > deepestNesting) {
            throw Malformed{QString("The file nests deeper than %1 levels.").arg(deepestNesting)};
        }
        if (event == Event::object_start) {
            m_keys[size_t(depth)].clear();
        } else if (event == Event::key) {
            takeKey(depth, value.get_ref<const std::string&>());
        } else if (event == Event::object_end && depth == 2 && m_section == "objects") {
            addObject(value);
            return false;
        }
        return true;
    }

    ProjectFile finish(const Json& root)
    {
        if (root == Json::object()) {
            return {};
        }
        const Json format = root.is_object() ? root.value("format", Json()) : Json();
        if (!format.is_number_integer() || format < 1) {
            throw Malformed{"The file needs a \"format\" number. Start it with {\"format\": 1.", "format"};
        }
        if (format > ProjectFile::format) {
            throw Malformed{
                QString("The file has format %1, and this Snowdesk reads up to format %2. Upgrade Snowdesk.")
                    .arg(format.dump().c_str(), QString::number(ProjectFile::format)),
                "format"};
        }
        if (m_firstProblem) {
            throw Malformed(*m_firstProblem);
        }
        expectKeys(root, "the project",
                   {"format", "databases", "environments", "properties", "parameters", "rules", "templates",
                    "objects"});
        for (const auto& [name, value] : member(root, "objects", Json::value_t::object).items()) {
            throw Malformed{QString("The settings of %1 must be in braces.").arg(name.c_str()), name.c_str()};
        }
        m_file.databases = names(root, "databases");
        for (const Json& rule : member(root, "rules", Json::value_t::array)) {
            m_file.rules.append(readRule(rule));
        }
        for (const Json& property : member(root, "properties", Json::value_t::array)) {
            m_file.properties.append(readDefinition(property));
        }
        for (const Json& environment : member(root, "environments", Json::value_t::array)) {
            m_file.environments.append(readEnvironment(environment));
        }
        m_file.parameters = textMap(root, "parameters");
        const Json& templates = member(root, "templates", Json::value_t::object);
        for (const auto& [name, lines] : templates.items()) {
            m_file.templates.insert(QString::fromStdString(name), texts(templates, name.c_str()).join('\n'));
        }
        if (const auto problem = normalize(m_file)) {
            throw Malformed(*problem);
        }
        return std::move(m_file);
    }

private:
    void takeKey(int depth, const std::string& key)
    {
        if (depth == 1) {
            m_section = key;
        } else if (depth == 2) {
            m_objectName = QString::fromStdString(key);
        }
        // JSON keeps the last of two equal keys, which would lose the other at the next save.
        if (!m_keys[size_t(depth - 1)].insert(key).second) {
            throw Malformed{QString("\"%1\" appears twice. Keep one.").arg(key.c_str()),
                            depth > 2 ? m_objectName : key.c_str(), depth <= 2};
        }
    }

    void addObject(const Json& value)
    {
        try {
            const QString name = orMalformed(ObjectKey::parse(m_objectName), m_objectName).text();
            if (m_file.objects.contains(name)) {
                throw Malformed{"The object is listed twice. Keep one."};
            }
            m_file.objects.insert(name, readSettings(value));
        } catch (const Malformed& problem) {
            // Reported only once the format is known: a newer one explains everything else.
            if (!m_firstProblem) {
                m_firstProblem = {m_objectName + ": " + problem.message, m_objectName};
            }
        }
    }

    // Column names repeat from table to table, so each spelling is checked and stored once.
    QString name(const Json& written)
    {
        if (!written.is_string()) {
            throw Malformed{"A name must be in double quotes."};
        }
        QString& known = m_names[written.get_ref<const std::string&>()];
        if (known.isNull()) {
            known = orMalformed(singleName(written.get<QString>()), written.get<QString>());
        }
        return known;
    }

    QString optionalName(const Json& object, const char* key)
    {
        const Json& value = member(object, key, Json::value_t::string);
        return value.is_null() ? QString() : name(value);
    }

    QStringList names(const Json& object, const char* key)
    {
        const Json& written = member(object, key, Json::value_t::array);
        QStringList list;
        list.reserve(qsizetype(written.size()));
        for (const Json& item : written) {
            list.append(name(item));
        }
        return list;
    }

    NameMap namePairs(const Json& object, const char* key)
    {
        NameMap map;
        for (const auto& [first, second] : member(object, key, Json::value_t::object).items()) {
            map.insert(name(first), name(second));
        }
        return map;
    }

    Environment readEnvironment(const Json& environment)
    {
        expectKeys(environment, "an environment",
                   {"name", "connection", "production", "databases", "warehouses"});
        return {text(environment, "name"), text(environment, "connection"),
                member(environment, "production", Json::value_t::boolean) == true,
                namePairs(environment, "databases"), namePairs(environment, "warehouses")};
    }

    ObjectSettings readSettings(const Json& object)
    {
        expectKeys(object, "an object", {"properties", "load"});
        ObjectSettings settings{textMap(object, "properties")};
        const Json& load = member(object, "load", Json::value_t::object);
        if (load.is_null()) {
            return settings;
        }
        expectKeys(load, "a load",
                   {"template", "source", "keys", "columns", "loadTime", "hashDiff", "mapping"});
        if (!load.contains("template") || !load.contains("source")) {
            throw Malformed{"A load needs a \"template\" and a \"source\"."};
        }
        settings.load = {text(load, "template").toLower(),
                         orMalformed(sql::ObjectName::parse(text(load, "source")), {}).sql(),
                         names(load, "keys"),
                         names(load, "columns"),
                         optionalName(load, "loadTime"),
                         optionalName(load, "hashDiff"),
                         namePairs(load, "mapping")};
        return settings;
    }

    ProjectFile m_file;
    std::string m_section;
    QString m_objectName;
    std::array<std::set<std::string>, deepestNesting + 1> m_keys;
    std::unordered_map<std::string, QString> m_names;
    std::optional<Malformed> m_firstProblem;
};

int lineOf(const Malformed& problem, const QByteArray& json)
{
    const QByteArray needle = toBytes(problem.near);
    // An object's name also appears as the source of others, where no colon follows it.
    qsizetype found = problem.repeated ? json.lastIndexOf(needle + ':') : json.indexOf(needle + ':');
    if (found < 0) {
        found = problem.repeated ? json.lastIndexOf(needle) : json.indexOf(needle);
    }
    return found < 0 || problem.near.isEmpty() ? 0 : int(json.first(found).count('\n')) + 1;
}

} // namespace

Result<ProjectFile> ProjectFile::parse(const QByteArray& bytes, const QString& path)
{
    TRY_LET(json, toUtf8(bytes, path));
    if (QByteArrayView(json).trimmed().isEmpty()) {
        return ProjectFile();
    }
    try {
        ProjectReader reader;
        TRY_LET(root, parseJson(json, path, [&](int depth, Json::parse_event_t event, Json& value) {
                    return reader.take(depth, event, value);
                }));
        return reader.finish(root);
    } catch (const Malformed& problem) {
        return fail(problem.message, {}, {path, lineOf(problem, json)});
    }
}

} // namespace snowdesk
