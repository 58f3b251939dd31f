#pragma once

#include "core/base/Result.h"

#include <QList>
#include <QThread>

#include <functional>

namespace snowdesk {

// QtConcurrent for work that can fail: calls work(0) to work(count - 1) on up to `threads` threads, and
// waits. After a failure no new call starts, and the error with the lowest index is returned.
Status forEachIndex(qsizetype count, int threads, const std::function<Status(qsizetype)>& work);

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
