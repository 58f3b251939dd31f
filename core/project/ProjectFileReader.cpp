#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/project/JsonValue.h"
#include "core/project/TypedNames.h"

namespace snowdesk {
namespace {

// Reads a value into `target`.
template <auto read, typename Target>
JsonValue::Read into(Target& target)
{
    return [&target](JsonValue& value) { target = std::invoke(read, value); };
}

template <auto read>
auto listOf(JsonValue& array)
{
    QList<std::invoke_result_t<decltype(read), JsonValue&>> list;
    array.items([&](JsonValue& item) { list.append(std::invoke(read, item)); });
    return list;
}

template <auto read>
QMap<QString, QString> mapOf(JsonValue& object)
{
    QMap<QString, QString> map;
    object.entries([&](JsonValue& entry) { map.insert(entry.key(), std::invoke(read, entry)); });
    return map;
}

constexpr auto anyText = &JsonValue::text;
constexpr auto anyScalar = &JsonValue::scalarText;

QString readName(JsonValue& value)
{
    return value.valueOf(singleName(value.text()));
}

QString readFullName(JsonValue& value)
{
    return value.valueOf(fullName(value.text()));
}

NameMap readNamePairs(JsonValue& object)
{
    NameMap map;
    object.entries(
        [&](JsonValue& entry) { map.insert(entry.valueOf(singleName(entry.key())), readName(entry)); });
    return map;
}

// Most of a file is column names, and nearly all are in SQL form already.
sql::PackedNames readColumns(JsonValue& array)
{
    sql::PackedNames names;
    array.items([&](JsonValue& item) {
        const QByteArrayView name = item.utf8();
        names.bytes.append(names.isEmpty() ? 0 : 1, '\0');
        sql::isPlainName(name)
            ? names.bytes.append(name)
            : names.bytes.append(item.valueOf(singleName(QString::fromUtf8(name))).toUtf8());
    });
    return names;
}

LoadDefinition readLoad(JsonValue& value)
{
    LoadDefinition load;
    std::optional<QString> templateName;
    value.fields("a load", {{"template", into<anyText>(templateName)},
                            {"source", into<readFullName>(load.source)},
                            {"keys", into<readColumns>(load.keys)},
                            {"columns", into<readColumns>(load.columns)},
                            {"loadTime", into<readName>(load.loadTime)},
                            {"hashDiff", into<readName>(load.hashDiff)},
                            {"mapping", into<readNamePairs>(load.mapping)}});
    if (!templateName || load.source.isEmpty()) {
        value.refuse(R"(A load needs a "template" and a "source".)");
    }
    load.templateName = templateName->toLower();
    return load;
}

ObjectMap readObjects(JsonValue& value)
{
    ObjectMap objects;
    value.entries([&](JsonValue& entry) {
        try {
            ObjectSettings settings;
            const QString name = entry.valueOf(ObjectKey::textOf(entry.key()));
            entry.fields("an object", {{"properties", into<mapOf<anyScalar>>(settings.properties)},
                                       {"load", into<readLoad>(settings.load)}});
            const qsizetype before = objects.size();
            objects.insert(objects.cend(), name, settings);
            if (objects.size() == before) {
                entry.refuse("The object is listed twice. Keep one.");
            }
        } catch (Malformed& problem) {
            problem.message.prepend(entry.key() + ": ");
            throw;
        }
    });
    return objects;
}

Rule readRule(JsonValue& value)
{
    Rule rule;
    const auto readMatch = [&](JsonValue& match) {
        constexpr auto size = &JsonValue::count;
        match.fields("a rule's match", {{"schema", into<anyText>(rule.schema)},
                                        {"name", into<anyText>(rule.name)},
                                        {"type", into<anyText>(rule.type)},
                                        {"minRows", into<size>(rule.rows.least)},
                                        {"maxRows", into<size>(rule.rows.most)},
                                        {"minBytes", into<size>(rule.bytes.least)},
                                        {"maxBytes", into<size>(rule.bytes.most)}});
    };
    value.fields("a rule", {{"match", readMatch}, {"set", into<mapOf<anyScalar>>(rule.properties)}});
    return rule;
}

PropertyType readPropertyType(JsonValue& value)
{
    const QString name = value.text();
    return name.isEmpty() ? PropertyType::Text : value.valueOf(propertyTypeNamed(name));
}

PropertyDefinition readDefinition(JsonValue& value)
{
    PropertyDefinition property;
    value.fields("a property", {{"name", into<anyText>(property.name)},
                                {"type", into<readPropertyType>(property.type)},
                                {"default", into<anyScalar>(property.defaultValue)},
                                {"choices", into<listOf<anyScalar>>(property.choices)},
                                {"appliesTo", into<listOf<anyScalar>>(property.objectTypes)}});
    if (property.name.isEmpty()) {
        value.refuse(R"(A property needs a "name".)");
    }
    return property;
}

Environment readEnvironment(JsonValue& value)
{
    Environment environment;
    value.fields("an environment", {{"name", into<anyText>(environment.name)},
                                    {"connection", into<anyText>(environment.connection)},
                                    {"production", into<&JsonValue::flag>(environment.production)},
                                    {"databases", into<readNamePairs>(environment.databases)},
                                    {"warehouses", into<readNamePairs>(environment.warehouses)},
                                    {"shared", into<listOf<readName>>(environment.shared)},
                                    {"package", into<readName>(environment.package)},
                                    {"application", into<readName>(environment.application)}});
    if (environment.name.isEmpty()) {
        value.refuse(R"(An environment needs a "name".)");
    }
    return environment;
}

QString readTemplate(JsonValue& lines)
{
    return lines.isNull() ? QString() : listOf<anyScalar>(lines).join('\n');
}

bool isEmptyProject(QByteArrayView json)
{
    return json.isEmpty() || (json.startsWith('{') && json.sliced(1).trimmed() == "}");
}

// Read before all else, because a newer format explains every other problem.
void checkFormat(simdjson::ondemand::document& document)
{
    int64_t format = 0;
    if (document["format"].get(format) != simdjson::SUCCESS || format < 1) {
        throw Malformed{R"(The file needs a "format" number. Start it with {"format": 1.)", "format"};
    }
    if (format > ProjectFile::newestFormat) {
        throw Malformed{
            QString("The file has format %1, and this Snowdesk reads up to format %2. Upgrade Snowdesk.")
                .arg(QString::number(format), QString::number(ProjectFile::newestFormat)),
            "format"};
    }
    document.rewind();
}

ProjectFile readProject(const QByteArray& json)
{
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document =
        parser.iterate(json.constData(), size_t(json.size()), size_t(json.capacity()));
    checkFormat(document);
    ProjectFile file;
    JsonValue(document.get_value(), {})
        .fields("the project", {{"format", [](JsonValue&) {}},
                                {"databases", into<listOf<readName>>(file.databases)},
                                {"environments", into<listOf<readEnvironment>>(file.environments)},
                                {"properties", into<listOf<readDefinition>>(file.properties)},
                                {"parameters", into<mapOf<anyScalar>>(file.parameters)},
                                {"rules", into<listOf<readRule>>(file.rules)},
                                {"templates", into<mapOf<readTemplate>>(file.templates)},
                                {"objects", into<readObjects>(file.objects)}});
    if (document.current_location().error() == simdjson::SUCCESS) {
        throw Malformed{"Text follows the project's closing brace."};
    }
    if (const auto problem = normalize(file)) {
        throw Malformed(*problem);
    }
    return file;
}

int lineOf(const Malformed& problem, const QByteArray& json)
{
    const QByteArray needle = toBytes(problem.near);
    // An object's name also appears as the source of others, where no colon follows it.
    qsizetype found = problem.repeated ? json.lastIndexOf(needle + ':') : json.indexOf(needle + ':');
    if (problem.at) {
        found = problem.at - json.constData();
    } else if (problem.near.isEmpty()) {
        return 0;
    } else if (found < 0) {
        found = problem.repeated ? json.lastIndexOf(needle) : json.indexOf(needle);
    }
    return found < 0 ? 0 : int(QByteArrayView(json).first(found).count('\n')) + 1;
}

// simdjson reads five times as fast as the other parser, but cannot say what is wrong with the syntax, or
// where.
Status checkSyntax(const QByteArray& json, const QString& path)
{
    constexpr int deepestNesting = 16;
    try {
        TRY(parseJson(json, path, [](int depth, Json::parse_event_t, Json&) {
            return depth <= deepestNesting ? false : throw Malformed();
        }));
        return {};
    } catch (const Malformed&) {
        return fail(QString("The file nests deeper than %1 levels.").arg(deepestNesting), {}, {path});
    }
}

} // namespace

Result<ProjectFile> ProjectFile::parse(QByteArray bytes, const QString& path)
{
    TRY_LET(json, toUtf8(std::exchange(bytes, {}), path));
    if (isEmptyProject(QByteArrayView(json).trimmed())) {
        return ProjectFile();
    }
    json.reserve(json.size() + qsizetype(simdjson::SIMDJSON_PADDING));
    try {
        return readProject(json);
    } catch (const Malformed& problem) {
        TRY(checkSyntax(json, path));
        return fail(problem.message, {}, {path, lineOf(problem, json)});
    } catch (const simdjson::simdjson_error& error) {
        TRY(checkSyntax(json, path));
        return fail(QString("The file cannot be read: ") + error.what(), {}, {path});
    }
}

} // namespace snowdesk
