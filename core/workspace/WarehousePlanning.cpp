#include "core/workspace/WarehousePlanning.h"

#include "core/warehouse/LoadPlan.h"
#include "core/warehouse/ScheduledPlan.h"
#include "core/workspace/Objects.h"

namespace snowdesk {

Result<Plan> planWarehouses(const Project& project, Connection& connection, WarehouseSnapshot& snapshot,
                            const std::stop_token& stop)
{
    if (project.settingsError) {
        return Plan{.diagnostics = {Diagnostic::from("project-file", *project.settingsError)}};
    }
    const ProjectFile& settings = project.settings;
    if (settings.objects.isEmpty() && settings.rules.isEmpty() && settings.databases.isEmpty()) {
        return Plan();
    }
    if (!snapshot.catalog || snapshot.catalog->scope != catalogScope(project, connection.profile())) {
        TRY_LET(read, catalogForPlan(project, connection, stop));
        snapshot.catalog = std::move(read);
    }
    const Catalog& catalog = *snapshot.catalog;
    const Environment environment = environmentOf(project, connection.profile().name);
    const QList<ObjectRow> rows = listObjects(settings, catalog);
    const Generation generation = generateProcedures(settings, environment, rows);

    QSet<QString> signatures(catalog.generated.begin(), catalog.generated.end());
    for (const GeneratedProcedure& procedure : generation.procedures) {
        signatures.insert(procedure.definition.signature());
    }
    if (!snapshot.proceduresAskedFor.contains(signatures)) {
        TRY_LET(procedures, readLiveProcedures(connection, signatures, stop));
        snapshot.procedures = std::move(procedures);
        snapshot.proceduresAskedFor = signatures;
    }
    Plan plan = planProcedures(generation, snapshot.procedures, catalog.warehouses);
    plan.append(planScheduled(settings, environment, catalog));
    plan.diagnostics += idleAssignments(rows);
    for (const QString& gap : catalog.gaps) {
        plan.diagnostics.append({"catalog-gap", Severity::Warning, gap});
    }
    return plan;
}

Diagnostics checkWarehouses(const Project& project)
{
    QList<ObjectRow> loads = listObjects(project.settings, {});
    loads.removeIf([](const ObjectRow& row) { return row.loadTemplate.isEmpty(); });
    return generateProcedures(project.settings, {}, loads).diagnostics;
}

} // namespace snowdesk
