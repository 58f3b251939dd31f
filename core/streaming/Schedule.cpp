#include "core/streaming/Schedule.h"

#include <QRandomGenerator>

namespace snowdesk::streaming {

bool Schedule::due(Time now, Time interval) const
{
    const bool clockSetBack = now < m_startedAt;
    return !m_running && (clockSetBack || now >= std::max(m_startedAt + interval, m_retryAt));
}

void Schedule::start(Time now)
{
    m_running = true;
    m_startedAt = now;
}

void Schedule::succeed()
{
    m_running = false;
    ++m_runs;
    m_failures = 0;
    m_retryAt = 0;
}

void Schedule::fail(Time now, Time interval, Time retryAfter)
{
    m_running = false;
    ++m_runs;
    m_failures = std::min(m_failures + 1, 16);
    const Time wait = std::min(interval << m_failures, oneMinute);
    // Pipes that were refused together should not all come back together.
    const Time jitter = QRandomGenerator::global()->bounded(wait / 4 + 1);
    m_retryAt = now + std::max(wait - jitter, std::min(retryAfter, 5 * oneMinute));
}

void Schedule::hurry()
{
    m_startedAt = 0;
    endBackOff();
}

} // namespace snowdesk::streaming
