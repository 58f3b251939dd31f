#pragma once

#include "core/base/Time.h"

namespace snowdesk::streaming {

// Milliseconds: a length of time, or a moment counted from the epoch.
using Time = qint64;

constexpr Time oneSecond = 1000;
constexpr Time oneMinute = 60 * oneSecond;
constexpr Time oneHour = 60 * oneMinute;
constexpr Time oneDay = 24 * oneHour;

Time currentTime();

// "2027-01-02T06:30:00Z"
QString isoTime(Time moment);

// In its largest unit, rounded down: "45 s", "12 min", "3 h", "24 days".
QString spoken(Time length);

} // namespace snowdesk::streaming
