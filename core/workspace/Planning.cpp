#include "core/workspace/Planning.h"

#include "core/checkout/Checkout.h"
#include "core/plan/Undo.h"
#include "core/warehouse/assignment/OwnerChecks.h"

namespace snowdesk {
namespace {

QList<migration::TableProgress> awaitingPipes(const Project& project, const Identity& identity)
{
    return awaitingPipes(project.migrationProgress.value_or(migration::Progress()), identity.account);
}

Diagnostics migrationProblems(const Project& project)
{
    const auto& progress = project.migrationProgress;
    return progress ? Diagnostics() : Diagnostics{Diagnostic::from("migration-file", progress.error())};
}

} // namespace

Status AccountSnapshot::readWhatIsMissing(const Project& project, Connection& connection,
                                          const std::stop_token& stop)
{
    identity = connection.identity();
    connectionName = connection.profile().name;
    TRY_LET(checkout, Checkout::open(project.root));
    origin = checkout.origin(identity.user, project.settingsDigest);
    TRY(readForConnector(app, project, connection, stop));
    TRY(readForWarehouses(warehouses, project, connection, stop));
    return readPipes(pipes, awaitingPipes(project, identity), connection, stop);
}

void AccountSnapshot::readAhead(const Project& project, Connection& connection, const std::stop_token& stop)
{
    if (warehouses.catalog) {
        std::ignore = warehouses.moves.readAhead(environmentOf(project, connection.profile().name),
                                                 *warehouses.catalog, connection, stop);
    }
}

Result<Plan> makePlan(const Project& project, const AccountSnapshot& snapshot, const std::stop_token& stop)
{
    Plan plan = planConnector(project, snapshot.app, snapshot.origin);
    plan.madeFor = snapshot.identity;
    TRY_LET(routing, planWarehouses(project, environmentOf(project, snapshot.connectionName),
                                    snapshot.warehouses, stop));
    plan.append(std::move(routing));
    plan.append(planPipes(awaitingPipes(project, snapshot.identity), snapshot.pipes));
    plan.diagnostics += migrationProblems(project);
    return plan;
}

Result<Plan> readAndPlan(const Project& project, Connection& connection, AccountSnapshot& snapshot,
                         const std::stop_token& stop)
{
    TRY(snapshot.readWhatIsMissing(project, connection, stop));
    return makePlan(project, snapshot, stop);
}

Result<Plan> makeUndoPlan(const QString& projectRoot, qint64 push, Connection& connection,
                          const std::stop_token& stop)
{
    TRY_LET(undo, planUndo(projectRoot, push, connection, stop));
    return withoutUnrunnableMoves(std::move(undo), connection, stop);
}

Diagnostics checkProject(const Listing& listing)
{
    const Project& project = *listing.project;
    Diagnostics findings =
        project.diagnostics() + (project.app ? project.app->findingDiagnostics() : Diagnostics());
    const ProcedureSummaries summaries = listing.wanted->summaries().value();
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        // Only the account can tell whether a procedure can be wrapped.
        if (!listing.rows[row].loadTemplate.isEmpty() && summaries[row]->problem) {
            findings.append(*summaries[row]->problem);
        }
    }
    return findings + migrationProblems(project);
}

} // namespace snowdesk
