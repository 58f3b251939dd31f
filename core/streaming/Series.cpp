#include "core/streaming/Series.h"

#include <cmath>

namespace snowdesk::streaming {
namespace {

float sumOfKnown(float a, float b)
{
    return std::isnan(a + b) ? std::fmax(a, b) : a + b;
}

Series::Point merged(const Series::Point& earlier, const Series::Point& later)
{
    return {later.at, earlier.seconds + later.seconds, sumOfKnown(earlier.inserted, later.inserted),
            sumOfKnown(earlier.rejected, later.rejected), std::fmax(earlier.latencyMs, later.latencyMs)};
}

} // namespace

void Series::add(const Point& point)
{
    for (size_t level = 0; level < levels.size(); ++level) {
        QList<Point>& points = levels[level];
        const auto [bucket, capacity] = resolutions[level];
        while (!points.isEmpty() && points.last().at > point.at) {
            points.removeLast(); // the clock was set back
        }
        if (!points.isEmpty() && points.last().at / bucket == point.at / bucket) {
            points.last() = merged(points.last(), point);
        } else if (points.size() < capacity) {
            points.append(point);
        } else {
            *std::shift_left(points.begin(), points.end(), 1) = point;
        }
    }
}

std::optional<double> Series::rowsPerSecond() const
{
    constexpr Time window = 10 * oneSecond;
    const QList<Point>& readings = levels.front();
    double rows = 0;
    double seconds = 0;
    for (auto point = readings.rbegin(); point != readings.rend() && readings.last().at - point->at < window;
         ++point) {
        rows += point->inserted;
        seconds += point->seconds;
    }
    return seconds > 0 && !std::isnan(rows) ? std::optional(rows / seconds) : std::nullopt;
}

} // namespace snowdesk::streaming
