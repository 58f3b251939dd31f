#include "ui/channels/ChannelCharts.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TimeChart.h"

#include <QButtonGroup>

#include <cmath>

namespace snowdesk::ui {

using namespace streaming;

ChannelCharts::ChannelCharts()
    : m_periods(new QButtonGroup(this)),
      m_throughput(new TimeChart("throughputChart", "Throughput", "rows/s")),
      m_latency(new TimeChart("latencyChart", "Latency", "ms", Tone::Neutral)),
      m_rejections(new TimeChart("rejectionChart", "Rejected", "rows/s", Tone::Danger))
{
    QBoxLayout* chips = chipRow(m_periods, "period", {"Live", "Hour", "Day", "Month"});
    setLayout(padded(column({chips, {m_throughput, 1}, {m_latency, 1}, {m_rejections, 1}}), 0, gap));
    connect(m_periods, &QButtonGroup::idToggled, this, &ChannelCharts::plot);
}

void ChannelCharts::showSeries(const Series& series, Time now)
{
    m_series = series;
    m_now = now;
    plot();
}

void ChannelCharts::plot()
{
    const auto level = size_t(m_periods->checkedId());
    const QList<Series::Point>& points = m_series.levels.at(level);
    const auto [bucket, capacity] = Series::resolutions.at(level);
    // The finest level holds a number of readings, however far apart they are.
    const Time step = level > 0 || points.isEmpty() ? bucket : Time(points.last().seconds * oneSecond);
    const auto recent = std::ranges::lower_bound(points, m_now - 2 * capacity * step, {}, &Series::Point::at);
    const Time earliest = recent == points.end() ? m_now : recent->at;
    const Time from = level > 0 ? m_now - capacity * step : std::min(earliest, m_now - 30 * oneSecond);

    const auto draw = [&](TimeChart* chart, float (*value)(const Series::Point&)) {
        QList<TimeChart::Point> line;
        for (const Series::Point& point : points) {
            const Time began = point.at - Time(point.seconds * oneSecond);
            if (!line.isEmpty() && began - line.last().at > std::max(bucket, oneSecond)) {
                line.append({began, NAN}); // nobody was watching
            }
            line.append({point.at, value(point)});
        }
        chart->setPoints(line, from, m_now);
    };
    draw(m_throughput, [](const Series::Point& point) { return point.inserted / point.seconds; });
    draw(m_latency, [](const Series::Point& point) { return point.latencyMs; });
    draw(m_rejections, [](const Series::Point& point) { return point.rejected / point.seconds; });
}

} // namespace snowdesk::ui
