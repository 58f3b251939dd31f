#include "core/warehouse/generation/TemplatePreview.h"

#include "core/warehouse/generation/LoadProposal.h"

namespace snowdesk {
namespace {

Result<ObjectRow> previewTable(const QList<ObjectRow>& rows, const QString& name, const QString& glob)
{
    const QList<ObjectRow> matched = glob.isEmpty() ? rows : matchObjects(rows, glob);
    const auto fitness = [&](const ObjectRow& row) {
        return std::tuple(row.object->type == ObjectType::Table, row.loadTemplate == name,
                          !row.loadTemplate.isEmpty());
    };
    const auto best = std::ranges::max_element(matched, {}, fitness);
    if (best == matched.end() || best->object->type != ObjectType::Table) {
        return fail(glob.isEmpty() ? "There is no table to preview it on."
                                   : "No table is named " + glob + '.');
    }
    return *best;
}

} // namespace

Result<GeneratedProcedure> previewTemplate(ProjectFile project, const Environment& environment,
                                           const QList<ObjectRow>& rows, const QString& name,
                                           const QString& glob)
{
    TRY(LoadTemplates(project).check(name));
    TRY_LET(row, previewTable(rows, name, glob));
    if (row.loadTemplate.isEmpty()) {
        TRY(requireNoErrors(defineLoads(project, rows, {row}, {.templateName = name})));
    }
    LoadDefinition load = *project.objects.value(row.fullName).load;
    load.templateName = name;
    LoadTemplates templates(project);
    return generateLoad({project, environment, *row.object, load}, templates);
}

} // namespace snowdesk
