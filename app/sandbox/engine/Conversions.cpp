#include "app/sandbox/engine/Conversions.h"

#include "app/sandbox/engine/Refusals.h"
#include "core/base/Json.h"

#include <QDateTime>
#include <QRegularExpression>

namespace snowdesk::sandbox {
namespace {

// Wide enough to keep 64-bit session ids apart.
long double asNumber(const Value& value)
{
    const QString text = asText(value);
    bool valid = false;
    if (const qint64 whole = text.toLongLong(&valid); valid) {
        return whole;
    }
    const double number = text.toDouble(&valid);
    if (!valid) {
        refuse(100038, "22018", QString("Numeric value '%1' is not recognized").arg(text));
    }
    return number;
}

} // namespace

Type typeOf(const QString& dataType)
{
    static const QHash<QString, Type> types = {{"NUMBER", Type::Number},
                                               {"FLOAT", Type::Number},
                                               {"BOOLEAN", Type::Boolean},
                                               {"TIMESTAMP_NTZ", Type::Timestamp},
                                               {"TIMESTAMP_LTZ", Type::Timestamp},
                                               {"TIMESTAMP_TZ", Type::Timestamp},
                                               {"VARIANT", Type::Variant},
                                               {"OBJECT", Type::Variant},
                                               {"ARRAY", Type::Variant}};
    return types.value(dataType.section('(', 0, 0), Type::Text);
}

Value convert(const Value& value, Type type)
{
    if (!value.text || value.type == type) {
        return {value.text, type};
    }
    switch (type) {
    case Type::Number:
        asNumber(value);
        return {asText(value), type};
    case Type::Boolean:
        return Value::boolean(QStringList{"true", "1", "yes", "on"}.contains(asText(value).toLower()));
    case Type::Timestamp:
        return Value::timestamp(asTime(value));
    case Type::Variant:
        return {asJson(value), type};
    default:
        return {asText(value)};
    }
}

QString asText(const Value& value)
{
    if (value.type == Type::Timestamp) {
        return formatTime(value.text->toLongLong(), "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM");
    }
    if (value.type == Type::Variant && value.text->startsWith('"')) {
        return parsed(parseJson(value.text->toUtf8())).get<QString>();
    }
    return *value.text;
}

qint64 asInteger(const Value& value)
{
    return std::llround(asNumber(value));
}

qint64 asTime(const Value& value)
{
    if (value.type == Type::Timestamp) {
        return value.text->toLongLong();
    }
    if (value.type == Type::Number) {
        return std::llround(asNumber(value) * 1000);
    }
    QDateTime time =
        QDateTime::fromString(asText(value).replace(" +", "+").replace(" -", "-"), Qt::ISODateWithMs);
    if (!time.isValid()) {
        refuse(100035, "22007", QString("Timestamp '%1' is not recognized").arg(*value.text));
    }
    if (time.timeSpec() == Qt::LocalTime) {
        time.setTimeSpec(Qt::UTC);
    }
    return time.toMSecsSinceEpoch();
}

QString asJson(const Value& value)
{
    if (!value.text) {
        return "null";
    }
    const bool quoted = value.type == Type::Text || value.type == Type::Timestamp;
    return quoted ? QString(toBytes(Json(asText(value)))) : *value.text;
}

QString formatTime(qint64 time, const QString& format)
{
    static const QRegularExpression element(R"("[^"]*"|YYYY|MM|DD|HH24|MI|SS|FF3?|TZH|TZM|.)");
    static const Properties qtElements = {{"YYYY", "yyyy"}, {"MM", "MM"}, {"DD", "dd"},  {"HH24", "HH"},
                                          {"MI", "mm"},     {"SS", "ss"}, {"FF", "zzz"}, {"FF3", "zzz"},
                                          {"TZH", "+00"},   {"TZM", "00"}};
    const QDateTime moment = QDateTime::fromMSecsSinceEpoch(time, Qt::UTC);
    QString text;
    for (const QRegularExpressionMatch& match : element.globalMatch(format)) {
        const QString part = match.captured();
        text += qtElements.contains(part) ? moment.toString(qtElements[part]) : QString(part).remove('"');
    }
    return text;
}

int compare(const Value& left, const Value& right)
{
    const auto either = [&](Type type) { return left.type == type || right.type == type; };
    const auto order = [](auto first, auto second) { return int(first > second) - int(first < second); };
    if (either(Type::Timestamp)) {
        return order(asTime(left), asTime(right));
    }
    return either(Type::Number) ? order(asNumber(left), asNumber(right))
                                : asText(left).compare(asText(right));
}

} // namespace snowdesk::sandbox
