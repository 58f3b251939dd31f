#include "core/base/Parallel.h"

#include <atomic>
#include <map>
#include <thread>

namespace snowdesk {

Status forEachIndex(qsizetype count, int threads, const std::function<Status(qsizetype)>& work)
{
    std::atomic<qsizetype> next = 0;
    std::mutex mutex;
    std::map<qsizetype, Error> errors;
    const auto drain = [&] {
        for (qsizetype index = next++; index < count; index = next++) {
            if (const Status status = work(index); !status) {
                next = count;
                const std::scoped_lock lock(mutex);
                errors.emplace(index, status.error());
            }
        }
    };
    {
        std::vector<std::jthread> others;
        for (qsizetype started = 1; started < std::min<qsizetype>(threads, count); ++started) {
            others.emplace_back(drain);
        }
        drain();
    }
    return errors.empty() ? Status() : fail(errors.begin()->second);
}

std::shared_ptr<void> Ration::take(qsizetype size)
{
    constexpr std::chrono::milliseconds patience(500);
    std::unique_lock lock(m_mutex);
    while (m_free <= 0 && m_returned.wait_for(lock, patience) == std::cv_status::no_timeout) {
    }
    m_free -= size;
    return {nullptr, [this, size](void*) {
                const std::scoped_lock giving(m_mutex);
                m_free += size;
                m_returned.notify_all();
            }};
}

} // namespace snowdesk
