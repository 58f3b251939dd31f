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
    if (project.settings.objects.isEmpty() && project.settings.rules.isEmpty()) {
        return Plan();
    }
    if (!snapshot.catalog) {
        TRY_LET(catalog, refreshCatalog(project, connection, stop));
        snapshot.catalog = std::move(catalog);
    }
    const GeneratedLoads loads = generateLoads(project.settings);
    QList<sql::ObjectName> names;
    for (const LoadProcedure& load : loads.procedures) {
        names.append(load.name);
    }
    if (names != snapshot.proceduresAskedFor) {
        TRY_LET(procedures, readLiveProcedures(connection, names, stop));
        snapshot.procedures = std::move(procedures);
        snapshot.proceduresAskedFor = names;
    }
    Plan plan = planLoads(loads, snapshot.procedures, snapshot.catalog->warehouses);
    plan.append(planScheduled(project.settings, *snapshot.catalog));
    plan.diagnostics += idleAssignments(project.settings, *snapshot.catalog);
    return plan;
}

Diagnostics checkWarehouses(const Project& project)
{
    return generateLoads(project.settings).diagnostics;
}

} // namespace snowdesk
