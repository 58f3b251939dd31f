#pragma once

#include "app/sandbox/engine/Rows.h"

// These take values that are not NULL, and refuse those that do not convert.
namespace snowdesk::sandbox {

Type typeOf(const QString& dataType);
Value convert(const Value& value, Type type);

QString asText(const Value& value);
qint64 asInteger(const Value& value);
qint64 asTime(const Value& value);
// NULL too, as JSON's null.
QString asJson(const Value& value);

// With the elements of Snowflake's formats, in UTC.
QString formatTime(qint64 time, const QString& format);

// Negative, zero or positive.
int compare(const Value& left, const Value& right);

} // namespace snowdesk::sandbox
