#include "core/base/Json.h"
#include "core/project/ProjectFile.h"
#include "core/project/TypedNames.h"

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
    put(object, "shared", environment.shared);
    put(object, "package", environment.package);
    put(object, "application", environment.application);
    return object;
}

std::string line(const OrderedJson& value)
{
    return value.dump();
}

// Objects are nearly all of a file, and every edit writes them all. A JSON value for each takes ten times as
// long as appending like this, and misses the target for an edit.
void append(std::string& json, const QString& text)
{
    const auto isPlain = [](QChar unit) { return unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        json.resize(json.size() + size_t(text.size()) + 2, '"');
        std::copy_n(text.utf16(), text.size(), json.end() - text.size() - 1);
    } else {
        json += line(text);
    }
}

// A name in SQL form needs escaping only if it has quotes.
void append(std::string& json, const sql::PackedNames& names)
{
    if (names.bytes.contains('"')) {
        json += line(names.list());
        return;
    }
    json += "[\"";
    for (const char* name = names.bytes.begin(); name < names.bytes.end();) {
        const std::string_view text(name);
        name += text.size() + 1;
        json.append(text).append(name < names.bytes.end() ? "\",\"" : "\"]");
    }
}

void append(std::string& json, const QMap<QString, QString>& map)
{
    for (auto entry = map.begin(); entry != map.end(); ++entry) {
        append(json += entry == map.begin() ? '{' : ',', entry.key());
        append(json += ':', *entry);
    }
    json += '}';
}

// Git merges two changes only if a line that neither touched lies between them. So an item's settings have
// one line, and its braces and the comma after it have lines that no edit to it or its neighbours changes.
constexpr std::string_view itemOpens = "{\n      ";
constexpr std::string_view itemCloses = "\n    }";
constexpr std::string_view betweenItems = "\n    ,\n    ";

void append(std::string& json, const ObjectSettings& settings)
{
    const auto add = [&](const char* key, const auto& value) {
        if (!value.isEmpty()) {
            append(json.append(json.back() == '{' || json.back() == ' ' ? "\"" : ",\"")
                       .append(key)
                       .append("\":"),
                   value);
        }
    };
    json += itemOpens;
    add("properties", settings.properties);
    if (const auto& load = settings.load) {
        json += settings.properties.isEmpty() ? R"("load":{)" : R"(,"load":{)";
        add("template", load->templateName);
        add("source", load->source);
        add("keys", load->keys);
        add("columns", load->columns);
        add("loadTime", load->loadTime);
        add("hashDiff", load->hashDiff);
        add("mapping", load->mapping);
        json += '}';
    }
    json += itemCloses;
}

// Adds a member to the file's top object.
template <typename Items, typename Write>
void addBlock(std::string& json, const char* key, const Items& items, Write write)
{
    constexpr bool isMap = requires { items.firstKey(); };
    json += std::string(",\n  \"") + key + (isMap ? "\": {" : "\": [");
    for (auto item = items.begin(); item != items.end(); ++item) {
        json += item == items.begin() ? "\n    " : betweenItems;
        if constexpr (isMap) {
            append(json, item.key());
            json += ": ";
        }
        write(json, *item);
    }
    json += std::string(items.isEmpty() ? "" : "\n  ") + (isMap ? '}' : ']');
}

template <auto toJson>
constexpr auto asItem = [](std::string& json, const auto& item) {
    const std::string text = line(toJson(item));
    json.append(itemOpens).append(text, 1, text.size() - 2).append(itemCloses);
};
constexpr auto asItIs = [](std::string& json, const auto& item) { append(json, item); };

void asLines(std::string& json, const QString& text)
{
    json += QByteArray::fromStdString(OrderedJson(text.split('\n')).dump(2)).replace("\n", "\n    ").data();
}

// Colleagues who have an older Snowdesk can read the file until it needs what format 2 added.
int formatOf(const ProjectFile& file)
{
    const auto hasNewKeys = [](const Environment& environment) {
        return !environment.shared.isEmpty() || !environment.package.isEmpty() ||
               !environment.application.isEmpty();
    };
    const auto isMarkedTask = [](const QString& key) { return key.endsWith(taskMark.back()); };
    return std::ranges::any_of(file.environments, hasNewKeys) ||
                   std::any_of(file.objects.keyBegin(), file.objects.keyEnd(), isMarkedTask)
               ? 2
               : 1;
}

} // namespace

QByteArray ProjectFile::serializeEdit(const ProjectFile& earlier, QByteArray text) const
{
    const auto entry = [](const ProjectFile& file, const QString& name) {
        std::string json = "\n    ";
        append(json, name);
        append(json += ": ", file.objects.value(name));
        return QByteArray::fromStdString(json);
    };
    const std::optional<QStringList> names = objectsEditedSince(earlier);
    for (const QString& name : names.value_or(QStringList())) {
        const QByteArray was = entry(earlier, name);
        const qsizetype at = text.indexOf(was);
        if (at < 0) {
            return serialize(); // it has another layout
        }
        text.replace(at, was.size(), entry(*this, name));
    }
    return names ? text : serialize();
}

QByteArray ProjectFile::serialize() const
{
    std::string json =
        "{\n  \"format\": " + std::to_string(formatOf(*this)) + ",\n  \"databases\": " + line(databases);
    const auto addUnlessEmpty = [&](const char* key, const auto& items, auto write) {
        if (!items.isEmpty()) {
            addBlock(json, key, items, write);
        }
    };
    addUnlessEmpty("environments", environments, asItem<environmentJson>);
    addUnlessEmpty("properties", properties, asItem<definitionJson>);
    addUnlessEmpty("parameters", parameters, asItIs);
    addBlock(json, "rules", rules, asItem<ruleJson>);
    addUnlessEmpty("templates", templates, asLines);
    json.reserve(json.size() + size_t(objects.size()) * 600); // the usual line, so that the text seldom moves
    addBlock(json, "objects", objects, asItIs);
    json += "\n}\n";
    return QByteArray::fromStdString(json);
}

} // namespace snowdesk
