#include "core/base/Parallel.h"

#include <atomic>
#include <map>
#include <mutex>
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

} // namespace snowdesk
