#include "core/base/Async.h"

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

void LatestJob::cancel()
{
    if (std::exchange(m_running, false)) {
        *m_dropped = true;
        // Cancelling a statement is itself a round trip.
        jobPool().start([stop = m_stop] { stop.request_stop(); });
    }
}

} // namespace snowdesk
