#include "core/workspace/Planning.h"

#include "core/plan/Undo.h"
#include "core/warehouse/assignment/OwnerChecks.h"
#include "core/workspace/ConnectorPlanning.h"
#include "core/workspace/Migrating.h"

namespace snowdesk {

Result<Plan> makePlan(const Project& project, Connection& connection, AccountSnapshot& snapshot,
                      const std::stop_token& stop)
{
    Plan plan{.madeFor = connection.identity()};
    TRY_LET(deploy, planConnector(project, connection, stop));
    plan.append(std::move(deploy));
    TRY_LET(routing, planWarehouses(project, connection, snapshot.warehouses, stop));
    plan.append(std::exchange(routing, {}));
    TRY(planMigration(project, connection, stop).map([&](Plan pipes) { plan.append(std::move(pipes)); }));
    return plan;
}

Result<Plan> makeUndoPlan(const QString& projectRoot, qint64 push, Connection& connection,
                          const std::stop_token& stop)
{
    TRY_LET(undo, planUndo(projectRoot, push, connection, stop));
    return withoutUnrunnableMoves(std::move(undo), connection, stop);
}

Diagnostics checkProject(const Project& project)
{
    Diagnostics findings = project.diagnostics() + checkConnector(project) + checkWarehouses(project);
    if (const auto progress = migration::readProgress(project); !progress) {
        findings.append(Diagnostic::from("migration-file", progress.error()));
    }
    return findings;
}

} // namespace snowdesk
