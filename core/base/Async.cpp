#include "core/base/Async.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace snowdesk {

QThreadPool& jobPool()
{
    // The application waits for the global pool before it goes.
    static QThreadPool& pool = []() -> QThreadPool& {
#ifdef __GLIBC__
        // Each thread would otherwise get a heap of its own, and keep the most that it ever used.
        mallopt(M_ARENA_MAX, QThread::idealThreadCount() + 1);
#endif
        QThreadPool::globalInstance()->setMaxThreadCount(32);
        return *QThreadPool::globalInstance();
    }();
    return pool;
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
