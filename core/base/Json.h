#pragma once

#include "core/base/Result.h"

#include <QByteArray>
#include <QList>

#include <nlohmann/json.hpp>

// A heavy header: include it from .cpp files only.

template <>
struct nlohmann::adl_serializer<QString> {
    template <typename Value>
    static void to_json(Value& value, const QString& text)
    {
        value = text.toStdString();
    }

    template <typename Value>
    static void from_json(const Value& value, QString& text)
    {
        text = QString::fromStdString(value.template get_ref<const std::string&>());
    }
};

namespace snowdesk {

using Json = nlohmann::json;

// A syntax error names its line in `path`. Throws only what `filter` throws.
Result<Json> parseJson(const QByteArray& bytes, const QString& path = {},
                       const Json::parser_callback_t& filter = {});

// One line, or indented by `indent` spaces a level.
QByteArray toBytes(const Json& value, int indent = -1);

// The member `key` as text; empty when `value` is no object or holds no such string.
QString textAt(const Json& value, const char* key);

} // namespace snowdesk
