#include "core/base/Parallel.h"

#include <QtConcurrentMap>

namespace snowdesk {

Status forEachIndex(qsizetype count, int threads, const std::function<Status(qsizetype)>& work)
{
    // Most of these threads wait on the account, and calls nest, so they cannot share a pool.
    QThreadPool pool;
    pool.setMaxThreadCount(threads);
    std::vector<Status> results(count);
    std::atomic_bool failed = false;
    QtConcurrent::blockingMap(&pool, results, [&](Status& result) {
        result = failed ? Status() : work(&result - results.data());
        if (!result) {
            failed = true;
        }
    });
    const auto failure = std::ranges::find(results, false, &Status::has_value);
    return failure == results.end() ? Status() : *failure;
}

} // namespace snowdesk
