#include "core/base/Async.h"

#include "core/platform/Platform.h"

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

void startJob(std::function<void()> job)
{
    jobPool().start(QRunnable::create([job = std::move(job)] {
        platform::lowerThreadPriority();
        job();
    }));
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
