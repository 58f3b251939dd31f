#pragma once

#include "core/base/Result.h"

#include <QList>
#include <QSemaphore>
#include <QThread>

#include <functional>

namespace snowdesk {

// Calls work(0) to work(count - 1) on up to `threads` threads, and waits. After a failure no new call
// starts, and the error with the lowest index is returned.
Status forEachIndex(qsizetype count, int threads, const std::function<Status(qsizetype)>& work);

// Lets threads work at once only while their sizes add up to no more than a limit. One that is over it runs
// alone.
class Ration {
public:
    explicit Ration(int limit) : m_limit(limit), m_free(limit) {}

    // Waits for room, and holds it for as long as the result lives.
    [[nodiscard]] QSemaphoreReleaser take(qsizetype size)
    {
        const int share = int(std::min<qsizetype>(size, m_limit));
        m_free.acquire(share);
        return QSemaphoreReleaser(m_free, share);
    }

private:
    int m_limit;
    QSemaphore m_free;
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
