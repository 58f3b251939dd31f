#include "core/base/Json.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {
namespace {

using OrderedJson = nlohmann::ordered_json;

void put(OrderedJson& object, const char* key, OrderedJson value)
{
    if (!value.empty() && value != "") {
        object[key] = std::move(value);
    }
}

OrderedJson mapJson(const QMap<QString, QString>& map)
{
    OrderedJson object = OrderedJson::object();
    for (const auto& [key, value] : map.asKeyValueRange()) {
        object[key.toStdString()] = value;
    }
    return object;
}

OrderedJson ruleJson(const Rule& rule)
{
    OrderedJson match = OrderedJson::object();
    put(match, "schema", rule.schema);
    put(match, "name", rule.name);
    put(match, "type", rule.type);
    for (const auto& [key, limit] : {std::pair("minRows", rule.rows.least),
                                     {"maxRows", rule.rows.most},
                                     {"minBytes", rule.bytes.least},
                                     {"maxBytes", rule.bytes.most}}) {
        put(match, key, limit ? OrderedJson(*limit) : OrderedJson());
    }
    return {{"match", match}, {"set", mapJson(rule.properties)}};
}

OrderedJson definitionJson(const PropertyDefinition& property)
{
    OrderedJson object = {{"name", property.name}, {"type", propertyTypeNames[int(property.type)]}};
    put(object, "choices", property.choices);
    put(object, "default", property.defaultValue);
    put(object, "appliesTo", property.objectTypes);
    return object;
}

OrderedJson environmentJson(const Environment& environment)
{
    OrderedJson object = {{"name", environment.name},
                          {"connection", environment.connection},
                          {"production", environment.production}};
    put(object, "databases", mapJson(environment.databases));
    put(object, "warehouses", mapJson(environment.warehouses));
    return object;
}

QByteArray line(const OrderedJson& value)
{
    return QByteArray::fromStdString(value.dump());
}

// Objects are nearly all of a file, and every edit writes them all. A JSON value for each takes ten times as
// long as this, and misses the target for an edit.
QByteArray quoted(const QString& text)
{
    const bool plain =
        std::ranges::none_of(text, [](QChar unit) { return unit < ' ' || unit == '"' || unit == '\\'; });
    return plain ? '"' + text.toUtf8() + '"' : line(text);
}

// A name in SQL form needs escaping only if it has quotes.
QByteArray namesLine(const sql::PackedNames& names)
{
    return names.bytes.contains('"') ? line(names.list())
                                     : "[\"" + QByteArray(names.bytes).replace('\0', "\",\"") + "\"]";
}

QByteArray settingsLine(const ObjectSettings& settings)
{
    QByteArray json = "{";
    const auto add = [&](const char* key, const auto& value, auto write) {
        if (!value.isEmpty()) {
            json.append(json.endsWith('{') ? "\"" : ",\"").append(key).append("\":").append(write(value));
        }
    };
    const auto mapLine = [](const QMap<QString, QString>& map) { return line(mapJson(map)); };
    add("properties", settings.properties, mapLine);
    if (const auto& load = settings.load) {
        json += settings.properties.isEmpty() ? R"("load":{)" : R"(,"load":{)";
        add("template", load->templateName, quoted);
        add("source", load->source, quoted);
        add("keys", load->keys, namesLine);
        add("columns", load->columns, namesLine);
        add("loadTime", load->loadTime, quoted);
        add("hashDiff", load->hashDiff, quoted);
        add("mapping", load->mapping, mapLine);
        json += '}';
    }
    return json + '}';
}

// Adds a member to the file's top object, with a line for each item.
template <typename Items, typename Write>
void addBlock(QByteArray& json, const char* key, const Items& items, Write write)
{
    constexpr bool isMap = requires { items.firstKey(); };
    json += QByteArray(",\n  \"") + key + (isMap ? "\": {" : "\": [");
    for (auto item = items.begin(); item != items.end(); ++item) {
        json += item == items.begin() ? "\n    " : ",\n    ";
        if constexpr (isMap) {
            json += quoted(item.key()) + ": ";
        }
        json += write(*item);
    }
    json += QByteArray(items.isEmpty() ? "" : "\n  ") + (isMap ? '}' : ']');
}

template <auto toJson>
constexpr auto asLine = [](const auto& item) { return line(toJson(item)); };

QByteArray templateLines(const QString& text)
{
    return QByteArray::fromStdString(OrderedJson(text.split('\n')).dump(2)).replace("\n", "\n    ");
}

} // namespace

QByteArray ProjectFile::serialize() const
{
    QByteArray json =
        "{\n  \"format\": " + QByteArray::number(format) + ",\n  \"databases\": " + line(databases);
    const auto addUnlessEmpty = [&](const char* key, const auto& items, auto write) {
        if (!items.isEmpty()) {
            addBlock(json, key, items, write);
        }
    };
    addUnlessEmpty("environments", environments, asLine<environmentJson>);
    addUnlessEmpty("properties", properties, asLine<definitionJson>);
    addUnlessEmpty("parameters", parameters, line);
    addBlock(json, "rules", rules, asLine<ruleJson>);
    addUnlessEmpty("templates", templates, templateLines);
    addBlock(json, "objects", objects, settingsLine);
    json += "\n}\n";
    return json;
}

} // namespace snowdesk
