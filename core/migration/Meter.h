#pragma once

#include <QtGlobal>

#include <atomic>

namespace snowdesk::migration {

// How far long work has got. Its workers write it, and any thread may read it.
struct Meter {
    std::atomic<qint64> done = 0;
    std::atomic<qint64> total = 0; // 0 until it is known

    int percent() const { return total > 0 ? int(100 * done / total) : -1; }
};

} // namespace snowdesk::migration
