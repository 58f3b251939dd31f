#include "core/project/JsonValue.h"

#include "core/base/Json.h"

#include <QSet>

namespace snowdesk {

using simdjson::ondemand::json_type;

JsonValue::JsonValue(simdjson::ondemand::value value, std::string_view key)
    : m_value(value), m_key(key), m_token(QByteArrayView(m_value.raw_json_token()).trimmed())
{
}

void JsonValue::fields(const char* what, std::initializer_list<std::pair<std::string_view, Read>> known)
{
    if (m_value.type() != json_type::object) {
        refuse(QString("Expected %1 in braces.").arg(what));
    }
    quint32 seen = 0;
    for (simdjson::ondemand::field field : m_value.get_object()) {
        const std::string_view name = field.unescaped_key();
        JsonValue member(field.value(), name);
        const auto* found = std::ranges::find(known, name, [](const auto& entry) { return entry.first; });
        if (found == known.end()) {
            QStringList names;
            for (const auto& entry : known) {
                names.append(QString::fromUtf8(entry.first));
            }
            member.refuse(QString("\"%1\" is not a setting of %2. It takes: %3.")
                              .arg(member.key(), what, names.join(", ")));
        }
        if (const quint32 bit = 1U << (found - known.begin()); std::exchange(seen, seen | bit) & bit) {
            member.refuseRepeat();
        }
        if (!member.isNull()) {
            found->second(member);
        }
    }
}

void JsonValue::entries(const Read& read)
{
    expect(json_type::object, "a JSON object");
    QSet<QByteArrayView> seen;
    for (simdjson::ondemand::field field : m_value.get_object()) {
        const std::string_view name = field.unescaped_key();
        JsonValue member(field.value(), name);
        if (seen.contains(name)) {
            member.refuseRepeat();
        }
        seen.insert(name);
        read(member);
    }
}

void JsonValue::items(const Read& read)
{
    expect(json_type::array, "a JSON array");
    for (const simdjson::ondemand::value value : m_value.get_array()) {
        JsonValue item(value, m_key);
        read(item);
    }
}

QByteArrayView JsonValue::utf8()
{
    expect(json_type::string, "text in double quotes");
    if (m_token.contains('\\')) {
        return std::string_view(m_value.get_string());
    }
    // Unescaping would copy nearly the whole file.
    return {m_value.get_raw_json_string().value().raw(), m_token.size() - 2};
}

QString JsonValue::scalarText()
{
    if (m_value.type() == json_type::string) {
        return text();
    }
    if (!m_value.is_scalar().value()) {
        refuse(QString("\"%1\" must hold text.").arg(key()));
    }
    const Json scalar = valueOf(parseJson(m_token.toByteArray()));
    return scalar.is_null() ? QString() : QString::fromUtf8(toBytes(scalar));
}

bool JsonValue::flag()
{
    expect(json_type::boolean, "true or false");
    return m_value.get_bool();
}

qint64 JsonValue::count()
{
    int64_t number = -1;
    if (m_value.get_int64().get(number) != simdjson::SUCCESS || number < 0) {
        refuse(QString("\"%1\" must be a whole number, zero or more.").arg(key()));
    }
    return number;
}

void JsonValue::refuse(const QString& message) const
{
    throw Malformed{.message = message, .at = m_token.data()};
}

void JsonValue::expect(json_type type, const char* description)
{
    if (m_value.type() != type) {
        refuse(QString("\"%1\" must be %2.").arg(key(), description));
    }
}

// JSON keeps the last of two equal keys, which would lose the other at the next save.
void JsonValue::refuseRepeat() const
{
    refuse(QString("\"%1\" appears twice. Keep one.").arg(key()));
}

} // namespace snowdesk
