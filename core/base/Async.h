#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <memory>
#include <stop_token>

namespace snowdesk {

// Has many more threads than cores, because most jobs wait on the account.
QThreadPool& jobPool();

// Runs `job` in that pool, at a lower priority than the window.
void startJob(std::function<void()> job);

// Runs `work` off this thread, then `done` with its value on this one, unless `owner` has died. `work` may
// outlive `owner`, so it captures by value. QFuture::then is not used: on Qt 6.4 it aborts in that case.
template <typename Work, typename Done>
void runAsync(QObject* owner, Work work, const Done& done)
{
    const auto value = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
    const auto promise = std::make_shared<QPromise<void>>();
    auto* watcher = new QFutureWatcher<void>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, value, done = done]() mutable {
        watcher->deleteLater();
        done(std::move(**value));
    });
    watcher->setFuture(promise->future());
    promise->start();
    startJob([value, promise, work = std::move(work)]() mutable {
        value->emplace(work());
        promise->finish();
    });
}

// Cancelling a statement is itself a round trip.
void requestStopAsync(const std::stop_source& stop);

// For work where only the newest request matters. Starting again asks the earlier job to stop, and drops
// its result.
class LatestJob {
public:
    explicit LatestJob(QObject* owner) : m_owner(owner) {}
    ~LatestJob() { cancel(); }
    Q_DISABLE_COPY_MOVE(LatestJob)

    // `work` takes a std::stop_token.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        cancel();
        m_stop = {};
        m_running = true;
        runAsync(
            m_owner, [work = std::move(work), stop = m_stop.get_token()]() mutable { return work(stop); },
            [this, done = std::move(done),
             dropped = m_dropped = std::make_shared<bool>()](auto&& value) mutable {
                if (!*dropped) {
                    m_running = false;
                    done(std::forward<decltype(value)>(value));
                }
            });
    }

    void cancel();
    bool running() const { return m_running; }

private:
    QObject* m_owner;
    std::stop_source m_stop;
    std::shared_ptr<bool> m_dropped;
    bool m_running = false;
};

} // namespace snowdesk
