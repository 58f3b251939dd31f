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

OrderedJson settingsJson(const ObjectSettings& settings)
{
    OrderedJson object = OrderedJson::object();
    put(object, "properties", mapJson(settings.properties));
    if (const auto& load = settings.load) {
        OrderedJson& written = object["load"];
        put(written, "template", load->templateName);
        put(written, "source", load->source);
        put(written, "keys", load->keys);
        put(written, "columns", load->columns);
        put(written, "loadTime", load->loadTime);
        put(written, "hashDiff", load->hashDiff);
        put(written, "mapping", mapJson(load->mapping));
    }
    return object;
}

QByteArray line(const OrderedJson& value)
{
    return QByteArray::fromStdString(value.dump());
}

QByteArray block(char open, const QByteArrayList& lines, char close)
{
    return open + (lines.isEmpty() ? QByteArray() : "\n    " + lines.join(",\n    ") + "\n  ") + close;
}

template <typename Item>
QByteArray listBlock(const QList<Item>& items, OrderedJson (*toJson)(const Item&))
{
    QByteArrayList lines;
    for (const Item& item : items) {
        lines.append(line(toJson(item)));
    }
    return block('[', lines, ']');
}

template <typename Value, typename Write>
QByteArray mapBlock(const QMap<QString, Value>& map, Write write)
{
    QByteArrayList lines;
    for (const auto& [name, value] : map.asKeyValueRange()) {
        lines.append(line(name) + ": " + write(value));
    }
    return block('{', lines, '}');
}

QByteArray templateLines(const QString& text)
{
    return QByteArray::fromStdString(OrderedJson(text.split('\n')).dump(2)).replace("\n", "\n    ");
}

} // namespace

QByteArray ProjectFile::serialize() const
{
    QByteArrayList members = {"\"format\": " + QByteArray::number(format),
                              "\"databases\": " + line(databases)};
    const auto addUnlessEmpty = [&](const QByteArray& key, const QByteArray& value) {
        if (value != "[]" && value != "{}") {
            members.append('"' + key + "\": " + value);
        }
    };
    addUnlessEmpty("environments", listBlock(environments, environmentJson));
    addUnlessEmpty("properties", listBlock(properties, definitionJson));
    addUnlessEmpty("parameters", mapBlock(parameters, line));
    members.append("\"rules\": " + listBlock(rules, ruleJson));
    addUnlessEmpty("templates", mapBlock(templates, templateLines));
    members.append("\"objects\": " + mapBlock(objects, [](const ObjectSettings& settings) {
                       return line(settingsJson(settings));
                   }));
    return "{\n  " + members.join(",\n  ") + "\n}\n";
}

} // namespace snowdesk
