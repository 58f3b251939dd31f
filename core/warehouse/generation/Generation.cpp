#include "core/warehouse/generation/Generation.h"

namespace snowdesk {

Diagnostic problemWith(const ObjectRow& row, const Error& error)
{
    return {row.loadTemplate.isEmpty() ? "bad-wrapper" : "bad-load",
            Severity::Error,
            row.fullName + ": " + error.message,
            error.hint,
            error.place.file.isEmpty() ? Place{ProjectFile::fileName} : error.place,
            row.fullName};
}

Result<GeneratedProcedure> generateProcedure(const ProjectFile& project, const Environment& environment,
                                             const ObjectRow& row, LoadTemplates& templates)
{
    auto procedure =
        row.loadTemplate.isEmpty()
            ? generateWrapper(project, environment, *row.object)
            : generateLoad({project, environment, *row.object, *project.objects.find(row.fullName)->load},
                           templates);
    if (procedure && row.nameClashes) {
        procedure->definition.name.last() = generatedName(*row.object, environment, true).name;
    }
    return procedure;
}

Generation generateProcedures(const ProjectFile& project, const Environment& environment,
                              const QList<ObjectRow>& rows)
{
    LoadTemplates templates(project);
    Generation generation;
    for (const ObjectRow& row : rows) {
        if (!row.hasProcedure()) {
            continue;
        }
        if (auto procedure = generateProcedure(project, environment, row, templates)) {
            generation.procedures.append(std::move(*procedure));
        } else {
            generation.diagnostics.append(problemWith(row, procedure.error()));
        }
    }
    return generation;
}

} // namespace snowdesk
