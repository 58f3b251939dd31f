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
    return {{"match", match}, {"set", mapJson(rule.properties)}};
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

} // namespace

QByteArray ProjectFile::serialize() const
{
    QByteArrayList ruleLines;
    for (const Rule& rule : rules) {
        ruleLines.append(line(ruleJson(rule)));
    }
    QByteArrayList objectLines;
    for (const auto& [name, settings] : objects.asKeyValueRange()) {
        objectLines.append(line(name) + ": " + line(settingsJson(settings)));
    }
    const QByteArrayList members = {
        "\"format\": " + QByteArray::number(format),
        "\"databases\": " + line(databases),
        "\"rules\": " + block('[', ruleLines, ']'),
        "\"objects\": " + block('{', objectLines, '}'),
    };
    return "{\n  " + members.join(",\n  ") + "\n}\n";
}

} // namespace snowdesk
