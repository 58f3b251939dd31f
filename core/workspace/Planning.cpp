#include "core/workspace/Planning.h"

#include "core/connector/DeployPlan.h"
#include "core/warehouse/LoadPlan.h"
#include "core/warehouse/ScheduledPlan.h"
#include "core/workspace/Objects.h"

namespace snowdesk {
namespace {

Result<Plan> planWarehouses(const Project& project, Connection& connection, Snapshot& snapshot,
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

Result<Plan> planConnector(const NativeApp& app, Connection& connection, const std::stop_token& stop)
{
    Plan plan{.diagnostics = deployProblems(app)};
    if (!firstError(plan.diagnostics)) {
        return plan;
    }
    TRY_LET(live, LiveApp::read(connection, *app.definition.target, app.bundle, stop));
    if (auto deploy = planDeploy(app, live)) {
        plan.append(std::move(*deploy));
    } else {
        plan.diagnostics.append(Diagnostic::from("cannot-deploy", deploy.error()));
    }
    return plan;
}

} // namespace

Result<Plan> makePlan(const Project& project, Connection& connection, Snapshot& snapshot,
                      const std::stop_token& stop)
{
    Plan plan{.madeFor = connection.identity()};
    if (project.app) {
        TRY_LET(deploy, planConnector(*project.app, connection, stop));
        plan.append(std::move(deploy));
    }
    TRY_LET(routing, planWarehouses(project, connection, snapshot, stop));
    plan.append(std::move(routing));
    return plan;
}

Diagnostics checkProject(const Project& project)
{
    return project.diagnostics() + generateLoads(project.settings).diagnostics;
}

} // namespace snowdesk
