#pragma once

#include <QString>

#include <optional>

namespace snowdesk::streaming {

// Milliseconds: a length of time, or a moment counted from the epoch.
using Time = qint64;

constexpr Time oneSecond = 1000;
constexpr Time oneMinute = 60 * oneSecond;
constexpr Time oneHour = 60 * oneMinute;
constexpr Time oneDay = 24 * oneHour;

Time currentTime();

// RFC 3339, or a timestamp as SHOW prints it. Without a zone it is UTC.
std::optional<Time> parseTime(QString text);

// "2027-01-02T06:30:00Z"
QString isoTime(Time moment);

// In its largest unit, rounded down: "45 s", "12 min", "3 h", "24 days".
QString spoken(Time length);

} // namespace snowdesk::streaming
