#pragma once

#include "core/project/Validation.h"

#include <simdjson.h>

#include <functional>

namespace snowdesk {

// One value of snowdesk.json, read as the parser passes it. Each can be read once. A wrong type, an unknown
// key or a repeated one throws Malformed. This uses simdjson because nlohmann's parser takes four times as
// long, and the window then misses its target for starting.
class JsonValue {
public:
    using Read = std::function<void(JsonValue&)>;

    // `key` names the value in messages.
    JsonValue(simdjson::ondemand::value value, std::string_view key);

    // An object with some of the known keys. One whose value is null counts as absent.
    void fields(const char* what, std::initializer_list<std::pair<std::string_view, Read>> known);
    // An object with any keys.
    void entries(const Read& read);
    void items(const Read& read);

    QString key() const { return QString::fromUtf8(m_key); }
    bool isNull() const { return m_token == "null"; }
    QByteArrayView utf8();
    QString text() { return QString::fromUtf8(utf8()); }
    // People leave the quotes off a flag or a number.
    QString scalarText();
    bool flag();
    qint64 count();

    [[noreturn]] void refuse(const QString& message) const;

    template <typename T>
    T valueOf(Result<T> result) const
    {
        if (!result) {
            refuse(result.error().text());
        }
        return std::move(*result);
    }

private:
    void expect(simdjson::ondemand::json_type type, const char* description);
    [[noreturn]] void refuseRepeat() const;

    simdjson::ondemand::value m_value;
    std::string_view m_key;
    QByteArrayView m_token;
};

} // namespace snowdesk
