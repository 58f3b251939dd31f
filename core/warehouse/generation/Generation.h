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

Result<GeneratedProcedure> generateProcedure(const ProjectFile& project, const Environment& environment,
                                             const ObjectRow& row, LoadTemplates& templates);

// The procedure of each row that has one, or of `count` rows from `first`. The same project always gives the
// same text.
Generation generateProcedures(const ProjectFile& project, const Environment& environment,
                              const QList<ObjectRow>& rows, qsizetype first = 0, qsizetype count = -1);

// Generates on every core, and keeps only what `digest` makes of each batch, so that the text of a large
// project is never all in memory. The digests are in order.
template <typename Digest>
auto digestProcedures(const ProjectFile& project, const Environment& environment,
                      const QList<ObjectRow>& rows, const std::stop_token& stop, Digest digest)
{
    constexpr qsizetype batchSize = 500;
    QList<qsizetype> starts;
    for (qsizetype first = 0; first < rows.size(); first += batchSize) {
        starts.append(first);
    }
    return mapParallel(starts, QThread::idealThreadCount(),
                       [&](qsizetype first) -> Result<std::invoke_result_t<Digest, Generation>> {
                           if (stop.stop_requested()) {
                               return fail(cancelled());
                           }
                           return digest(generateProcedures(project, environment, rows, first, batchSize));
                       });
}

} // namespace snowdesk
