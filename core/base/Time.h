#pragma once

#include <QString>

#include <optional>

namespace snowdesk {

// Milliseconds since 1970, from a time as Snowflake prints it. One without a zone is in UTC.
std::optional<qint64> parseTime(QString text);

} // namespace snowdesk
