#pragma once

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/warehouse/assignment/ObjectList.h"
#include "core/warehouse/generation/GeneratedProcedure.h"

#include <stop_token>

namespace snowdesk {

struct Generation {
    QList<GeneratedProcedure> procedures; // in the order of their rows
    Diagnostics diagnostics;              // one for each that could not be generated
};

// WantedProcedures reuses the result while all that this reads is unchanged, so it must know of any new
// input.
Result<GeneratedProcedure> generateProcedure(const ProjectFile& project, const Environment& environment,
                                             const ObjectRow& row, LoadTemplates& templates);

Diagnostic problemWith(const ObjectRow& row, const Error& error);

// The procedure of each row that has one. The same project always gives the same text.
Generation generateProcedures(const ProjectFile& project, const Environment& environment,
                              const QList<ObjectRow>& rows);

// Calls work(first, count) on every core for batches of `size` items, and gives what it returns in order.
template <typename Work>
auto inBatches(qsizetype size, const std::stop_token& stop, Work work)
{
    constexpr qsizetype batchSize = 250;
    QList<qsizetype> starts;
    for (qsizetype first = 0; first < size; first += batchSize) {
        starts.append(first);
    }
    return mapParallel(starts, QThread::idealThreadCount(),
                       [&](qsizetype first) -> Result<std::invoke_result_t<Work, qsizetype, qsizetype>> {
                           if (stop.stop_requested()) {
                               return fail(cancelled());
                           }
                           return work(first, std::min(batchSize, size - first));
                       });
}

} // namespace snowdesk
