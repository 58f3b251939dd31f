#include "app/sandbox/engine/Functions.h"

#include "app/sandbox/engine/Applications.h"
#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Ddl.h"
#include "core/base/Files.h"
#include "core/base/Json.h"

namespace snowdesk::sandbox {
namespace {

constexpr qsizetype many = 100'000;

struct Definition {
    qsizetype fewest = 0;
    qsizetype most = 0;
    Function function;
};

using Definitions = QHash<QString, Definition>;
using Pure = std::function<Value(const Row&)>;

Function pure(const Pure& function)
{
    return [function](const Context&, const Row& values) { return function(values); };
}

// NULL when any argument is.
Function nullable(const Pure& function)
{
    return pure([function](const Row& values) {
        return std::ranges::all_of(values, [](const Value& value) { return value.text.has_value(); })
                   ? function(values)
                   : Value();
    });
}

// AND is decided by a false and OR by a true; otherwise a NULL leaves them unknown.
Definition logical(bool decisive)
{
    return {2, 2, pure([decisive](const Row& sides) {
                const auto decides = [&](const Value& side) {
                    return side.text && side.isTrue() == decisive;
                };
                if (std::ranges::any_of(sides, decides)) {
                    return Value::boolean(decisive);
                }
                return sides[0].text && sides[1].text ? Value::boolean(!decisive) : Value();
            })};
}

Definition ordering(const std::function<bool(int, int)>& holds)
{
    return {2, 2, nullable([holds](const Row& sides) {
                return Value::boolean(holds(compare(sides[0], sides[1]), 0));
            })};
}

Definition like(Qt::CaseSensitivity sensitivity)
{
    return {2, 2, nullable([sensitivity](const Row& sides) {
                return Value::boolean(
                    likePattern(asText(sides[1]), sensitivity).match(asText(sides[0])).hasMatch());
            })};
}

bool equalOrBothNull(const Value& left, const Value& right)
{
    return left.text && right.text ? compare(left, right) == 0 : left.text == right.text;
}

Value isAmong(const Row& values)
{
    const auto matches = [&](const Value& other) { return equalOrBothNull(values[0], other); };
    return values[0].text ? Value::boolean(std::ranges::any_of(values.sliced(1), matches)) : Value();
}

Value firstNotNull(const Row& values)
{
    const auto found =
        std::ranges::find_if(values, [](const Value& value) { return value.text.has_value(); });
    return found == values.end() ? Value() : *found;
}

Definitions operators()
{
    return {
        {"AND", logical(false)},
        {"OR", logical(true)},
        {"NOT", {1, 1, nullable([](const Row& v) { return Value::boolean(!v[0].isTrue()); })}},
        {"=", ordering(std::equal_to())},
        {"<>", ordering(std::not_equal_to())},
        {"<", ordering(std::less())},
        {"<=", ordering(std::less_equal())},
        {">", ordering(std::greater())},
        {">=", ordering(std::greater_equal())},
        {"LIKE", like(Qt::CaseSensitive)},
        {"ILIKE", like(Qt::CaseInsensitive)},
        {"IN", {2, many, pure(isAmong)}},
        {"EQUAL_NULL",
         {2, 2, pure([](const Row& v) { return Value::boolean(equalOrBothNull(v[0], v[1])); })}},
        {"+",
         {2, 2, nullable([](const Row& v) { return Value::number(asInteger(v[0]) + asInteger(v[1])); })}},
        {"-",
         {2, 2, nullable([](const Row& v) { return Value::number(asInteger(v[0]) - asInteger(v[1])); })}},
        {"CAST", {2, 2, pure([](const Row& v) { return convert(v[0], typeOf(*v[1].text)); })}},
        {"IFF", {3, 3, pure([](const Row& v) { return v[v[0].isTrue() ? 1 : 2]; })}},
        {"COALESCE", {2, many, pure(firstNotNull)}},
        {"IFNULL", {2, 2, pure(firstNotNull)}},
        {"NVL", {2, 2, pure(firstNotNull)}},
    };
}

Value concatenate(const Row& values)
{
    QString text;
    for (const Value& value : values) {
        text += asText(value);
    }
    return {text};
}

Value repeat(const Row& values)
{
    constexpr qint64 longest = 16 * megabyte;
    if (asInteger(values[1]) > longest / std::max(asText(values[0]).size(), qsizetype(1))) {
        refuse(100078, "22000", "String is too long and would be truncated");
    }
    return {asText(values[0]).repeated(asInteger(values[1]))};
}

Value toText(const Row& values)
{
    return {values.size() == 2 ? formatTime(asTime(values[0]), asText(values[1])) : asText(values[0])};
}

Definitions textFunctions()
{
    return {
        {"CONCAT", {1, many, nullable(concatenate)}},
        {"REPEAT", {2, 2, nullable(repeat)}},
        {"TO_VARCHAR", {1, 2, nullable(toText)}},
        {"TO_CHAR", {1, 2, nullable(toText)}},
        {"UPPER", {1, 1, nullable([](const Row& v) { return Value{asText(v[0]).toUpper()}; })}},
        {"LOWER", {1, 1, nullable([](const Row& v) { return Value{asText(v[0]).toLower()}; })}},
        {"LENGTH",
         {1, 1, nullable([](const Row& v) { return Value::number(asText(v[0]).toUcs4().size()); })}},
        {"LEFT", {2, 2, nullable([](const Row& v) { return Value{asText(v[0]).left(asInteger(v[1]))}; })}},
        {"REPLACE", {3, 3, nullable([](const Row& v) {
                         return Value{asText(v[0]).replace(asText(v[1]), asText(v[2]))};
                     })}},
        {"CONTAINS",
         {2, 2, nullable([](const Row& v) { return Value::boolean(asText(v[0]).contains(asText(v[1]))); })}},
        {"STARTSWITH", {2, 2, nullable([](const Row& v) {
                            return Value::boolean(asText(v[0]).startsWith(asText(v[1])));
                        })}},
    };
}

qint64 unitLength(const Value& unit, const QString& prefix = {})
{
    static const QHash<QString, qint64> lengths = {
        {"MILLISECOND", 1}, {"SECOND", 1000}, {"MINUTE", 60'000}, {"HOUR", 3'600'000}, {"DAY", 86'400'000}};
    const QString written = asText(unit).toUpper();
    const QString name = written.chopped(written.endsWith('S') ? 1 : 0).mid(prefix.size());
    if (!written.startsWith(prefix) || !lengths.contains(name)) {
        refuseUnsupported("the date part " + written);
    }
    return lengths[name];
}

Value toTimestamp(const Row& values)
{
    if (values.size() == 2 && asInteger(values[1]) != 3) {
        refuseUnsupported("a timestamp scale other than 3");
    }
    return Value::timestamp(values.size() == 2 ? asInteger(values[0]) : asTime(values[0]));
}

Definitions timeFunctions()
{
    return {
        {"CURRENT_TIMESTAMP", {0, 1, pure([](const Row&) { return Value::timestamp(now()); })}},
        {"SYSDATE", {0, 0, pure([](const Row&) { return Value::timestamp(now()); })}},
        {"TO_TIMESTAMP", {1, 2, nullable(toTimestamp)}},
        {"TO_TIMESTAMP_LTZ", {1, 2, nullable(toTimestamp)}},
        {"DATEADD", {3, 3, nullable([](const Row& v) {
                         return Value::timestamp(asTime(v[2]) + asInteger(v[1]) * unitLength(v[0]));
                     })}},
        {"DATE_PART", {2, 2, nullable([](const Row& v) {
                           return Value::number(asTime(v[1]) / unitLength(v[0], "EPOCH_"));
                       })}},
    };
}

Json jsonOf(const Value& value)
{
    return parsed(parseJson(asJson(value).toUtf8()));
}

Value variantOf(const Json& json)
{
    return {QString(toBytes(json, 2)), Type::Variant};
}

Value constructObject(const Row& values)
{
    if (values.size() % 2 != 0) {
        refuseCompilation(938, "22023", "not enough arguments for function OBJECT_CONSTRUCT");
    }
    Json object = Json::object();
    for (qsizetype key = 0; key < values.size(); key += 2) {
        if (values[key].text && values[key + 1].text) {
            object[asText(values[key]).toStdString()] = jsonOf(values[key + 1]);
        }
    }
    return variantOf(object);
}

Value extendArray(Json array, const Row& values)
{
    if (!array.is_array()) {
        return {};
    }
    for (const Value& value : values) {
        array.push_back(jsonOf(value));
    }
    return variantOf(array);
}

Value member(const Row& values)
{
    const Json object = jsonOf(values[0]);
    const auto found = object.find(asText(values[1]).toStdString());
    return found == object.end() ? Value() : variantOf(*found);
}

Definitions variantFunctions()
{
    return {
        {"OBJECT_CONSTRUCT", {0, many, pure(constructObject)}},
        {"ARRAY_CONSTRUCT", {0, many, pure([](const Row& v) { return extendArray(Json::array(), v); })}},
        {"ARRAY_APPEND", {2, 2, pure([](const Row& v) { return extendArray(jsonOf(v[0]), v.sliced(1)); })}},
        {"GET", {2, 2, nullable(member)}},
        {"PARSE_JSON",
         {1, 1, nullable([](const Row& v) { return variantOf(jsonOf({asText(v[0]), Type::Variant})); })}},
        {"TO_JSON", {1, 1, nullable([](const Row& v) { return Value{QString(toBytes(jsonOf(v[0])))}; })}},
    };
}

Definition current(const std::function<QString(const Context&)>& read)
{
    return {0, 0, [read](const Context& context, const Row&) { return Value::orNull(read(context)); }};
}

Definitions accountFunctions()
{
    return {
        {"CURRENT_ACCOUNT", current([](const Context&) { return accountLocator; })},
        {"CURRENT_ACCOUNT_NAME", current([](const Context&) { return accountName.section('-', 1); })},
        {"CURRENT_ORGANIZATION_NAME", current([](const Context&) { return accountName.section('-', 0, 0); })},
        {"CURRENT_REGION", current([](const Context&) { return "AWS_EU_WEST_1"; })},
        {"CURRENT_VERSION", current([](const Context&) { return serverVersion; })},
        {"CURRENT_USER", current([](const Context&) { return userName; })},
        {"CURRENT_ROLE", current([](const Context& c) { return c.session.role; })},
        {"CURRENT_WAREHOUSE", current([](const Context& c) { return c.session.warehouse; })},
        {"CURRENT_DATABASE", current([](const Context& c) { return c.schema().value(0); })},
        {"CURRENT_SCHEMA", current([](const Context& c) { return c.schema().value(1); })},
        {"CURRENT_SESSION", current([](const Context& c) { return QString::number(c.session.id); })},
        {"LAST_QUERY_ID", current([](const Context& c) { return c.session.lastQueryId; })},
        {"GET_DDL", {2, 3, getDdl}},
        {"SYSTEM$REFERENCE", {4, 4, makeReference}},
        {"SYSTEM$VALIDATE_NATIVE_APP_SETUP", {1, 1, validateSetup}},
        {"SYSTEM$BEGIN_DEBUG_APPLICATION", {1, 2, beginDebugging}},
        {"SYSTEM$END_DEBUG_APPLICATION", {0, 0, endDebugging}},
    };
}

} // namespace

Function findFunction(const QString& name, qsizetype argumentCount)
{
    static const Definitions all = [] {
        Definitions definitions;
        for (const auto group :
             {operators, textFunctions, timeFunctions, variantFunctions, accountFunctions}) {
            definitions.insert(group());
        }
        return definitions;
    }();
    const auto found = all.find(name);
    if (found == all.end()) {
        refuseCompilation(2140, "42601", "Unknown function " + name);
    }
    if (argumentCount < found->fewest) {
        refuseCompilation(938, "22023", "not enough arguments for function " + name);
    }
    if (argumentCount > found->most) {
        refuseCompilation(939, "22023", "too many arguments for function " + name);
    }
    return found->function;
}

} // namespace snowdesk::sandbox
