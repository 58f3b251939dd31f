#pragma once

#include "core/base/Result.h"

#include <QList>
#include <QThread>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

namespace snowdesk {

// Calls work(0) to work(count - 1) on up to `threads` threads, and waits. After a failure no new call
// starts, and the error with the lowest index is returned.
Status forEachIndex(qsizetype count, int threads, const std::function<Status(qsizetype)>& work);

// Makes threads take turns at large readings, which would otherwise all be in memory at once. When nothing
// has finished for a while the account is what is slow, replies will come apart, and everyone may go ahead.
class Ration {
public:
    explicit Ration(qsizetype limit) : m_free(limit) {}

    // Waits for room, and holds it for as long as the result lives.
    [[nodiscard]] std::shared_ptr<void> take(qsizetype size);

private:
    std::mutex m_mutex;
    std::condition_variable m_returned;
    qsizetype m_free;
};

// Maps `items` through `work`, which returns a Result, keeping their order.
template <typename Item, typename Work>
auto mapParallel(const QList<Item>& items, int threads, Work work)
    -> Result<QList<typename std::invoke_result_t<Work, const Item&>::value_type>>
{
    QList<typename std::invoke_result_t<Work, const Item&>::value_type> values(items.size());
    auto* const destination = values.data();
    TRY(forEachIndex(items.size(), threads, [&](qsizetype index) -> Status {
        TRY_LET(value, work(items[index]));
        destination[index] = std::move(value);
        return {};
    }));
    return values;
}

} // namespace snowdesk
