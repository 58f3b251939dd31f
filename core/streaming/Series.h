#pragma once

#include "core/streaming/Time.h"

#include <QList>

#include <array>

namespace snowdesk::streaming {

// A channel's traffic for charts. It is kept at four resolutions, so that it thins with age and never grows.
struct Series {
    // Covers the `seconds` that end `at`. NaN is unknown.
    struct Point {
        Time at = 0;
        float seconds = 0;
        float inserted = 0;
        float rejected = 0;
        float latencyMs = 0; // the worst
    };

    struct Resolution {
        Time bucket;
        qsizetype points;
    };
    static constexpr std::array<Resolution, 4> resolutions = {
        {{1, 60}, {oneMinute, 60}, {15 * oneMinute, 96}, {6 * oneHour, 120}}};

    // Finest first: each reading, an hour, a day, thirty days.
    std::array<QList<Point>, resolutions.size()> levels;

    void add(const Point& point);

    // Over the last few readings, since commits come in lumps.
    std::optional<double> rowsPerSecond() const;
};

} // namespace snowdesk::streaming
