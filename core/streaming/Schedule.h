#pragma once

#include "core/streaming/Time.h"

namespace snowdesk::streaming {

// When one repeated piece of work is next due. Runs never overlap, and failures space them out.
class Schedule {
public:
    bool due(Time now, Time interval) const;
    void start(Time now);
    void succeed();
    // `retryAfter` is how long the account asked us to wait.
    void fail(Time now, Time interval, Time retryAfter = 0);
    // Due at once, or as soon as the current run ends.
    void hurry();
    void endBackOff() { m_retryAt = 0; }

    bool isRunning() const { return m_running; }
    Time startedAt() const { return m_startedAt; }
    Time retryAt() const { return m_retryAt; }
    int runs() const { return m_runs; }

private:
    Time m_startedAt = 0;
    Time m_retryAt = 0;
    int m_runs = 0;
    int m_failures = 0;
    bool m_running = false;
};

} // namespace snowdesk::streaming
