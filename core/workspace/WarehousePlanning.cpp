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

    QSet<QString> signatures(catalog.generated.begin(), catalog.generated.end());
    for (const ObjectRow& row : rows) {
        if (row.hasProcedure()) {
            signatures.insert(row.procedure(environment));
        }
    }
    if (!snapshot.proceduresAskedFor.contains(signatures)) {
        TRY_LET(procedures, readLiveProcedures(connection, signatures, stop));
        snapshot.procedures = std::move(procedures);
        snapshot.proceduresAskedFor = signatures;
    }
    TRY_LET(plan, planProcedures(settings, environment, rows, snapshot.procedures, catalog.warehouses, stop));
    plan.append(planScheduled(settings, environment, catalog));
    plan.diagnostics += idleAssignments(rows);
    for (const QString& gap : catalog.gaps) {
        plan.diagnostics.append({"catalog-gap", Severity::Warning, gap});
    }
    return std::move(plan);
}

Diagnostics checkWarehouses(const Project& project)
{
    QList<ObjectRow> loads = listObjects(project.settings, {});
    loads.removeIf([](const ObjectRow& row) { return row.loadTemplate.isEmpty(); });
    const auto batches = digestProcedures(project.settings, {}, loads, [](const Generation& batch) {
        return Result<Diagnostics>(batch.diagnostics);
    });
    Diagnostics findings;
    for (const Diagnostics& found : batches.value()) {
        findings += found;
    }
    return findings;
}

} // namespace snowdesk
