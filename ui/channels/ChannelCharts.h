#pragma once

#include "core/streaming/Series.h"

#include <QWidget>

class QButtonGroup;

namespace snowdesk::ui {

class TimeChart;

// One channel's throughput, latency and rejected rows, over a period that the user picks.
class ChannelCharts : public QWidget {
public:
    ChannelCharts();

    void showSeries(const streaming::Series& series, streaming::Time now);

private:
    void plot();

    QButtonGroup* m_periods;
    TimeChart* m_throughput;
    TimeChart* m_latency;
    TimeChart* m_rejections;
    streaming::Series m_series;
    streaming::Time m_now = 0;
};

} // namespace snowdesk::ui
