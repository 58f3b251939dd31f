#include "core/warehouse/Generation.h"

#include "core/base/Parallel.h"

namespace snowdesk {
namespace {

Diagnostic problemWith(const ObjectRow& row, const Error& error)
{
    return {row.loadTemplate.isEmpty() ? "bad-wrapper" : "bad-load",
            Severity::Error,
            row.fullName + ": " + error.message,
            error.hint,
            error.place.file.isEmpty() ? Place{ProjectFile::fileName} : error.place,
            row.fullName};
}

Generation generateBatch(const ProjectFile& project, const Environment& environment,
                         const QList<const ObjectRow*>& rows)
{
    LoadTemplates templates(project);
    Generation generation;
    for (const ObjectRow* row : rows) {
        auto procedure = row->loadTemplate.isEmpty()
                             ? generateWrapper(project, environment, row->object)
                             : generateLoad({project, environment, row->object,
                                             *project.objects.find(row->fullName)->load},
                                            templates);
        if (procedure) {
            generation.procedures.append(std::move(*procedure));
        } else {
            generation.diagnostics.append(problemWith(*row, procedure.error()));
            generation.failed.append(row->procedure(environment));
        }
    }
    return generation;
}

} // namespace

Generation generateProcedures(const ProjectFile& project, const Environment& environment,
                              const QList<ObjectRow>& rows)
{
    constexpr qsizetype batchSize = 500;
    QList<QList<const ObjectRow*>> batches;
    for (const ObjectRow& row : rows) {
        if (row.hasProcedure()) {
            (batches.isEmpty() || batches.last().size() == batchSize ? batches.emplace_back()
                                                                     : batches.last())
                .append(&row);
        }
    }
    const auto parts =
        mapParallel(batches, QThread::idealThreadCount(), [&](const QList<const ObjectRow*>& batch) {
            return Result<Generation>(generateBatch(project, environment, batch));
        });
    Generation all;
    for (const Generation& part : parts.value()) {
        all.procedures += part.procedures;
        all.diagnostics += part.diagnostics;
        all.failed += part.failed;
    }
    return all;
}

} // namespace snowdesk
