#include "core/base/Async.h"

#include <sys/resource.h>

namespace snowdesk {

QThreadPool& jobPool()
{
    // The application waits for the global pool before it goes.
    static QThreadPool& pool = []() -> QThreadPool& {
        QThreadPool::globalInstance()->setMaxThreadCount(32);
        return *QThreadPool::globalInstance();
    }();
    return pool;
}

void yieldToWindow()
{
#ifdef Q_OS_LINUX
    // QThread's priorities do nothing on Linux, where this applies to one thread.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

void requestStopAsync(const std::stop_source& stop)
{
    jobPool().start([stop] { stop.request_stop(); });
}

void LatestJob::cancel()
{
    if (std::exchange(m_running, false)) {
        *m_dropped = true;
        requestStopAsync(m_stop);
    }
}

} // namespace snowdesk
