#include "core/workspace/Planning.h"

#include "core/checkout/Checkout.h"
#include "core/plan/Undo.h"
#include "core/warehouse/assignment/OwnerChecks.h"
#include "core/warehouse/assignment/UndoneMoves.h"
#include "core/workspace/Destination.h"
#include "core/workspace/EnvironmentChecks.h"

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
    TRY(checkHasEnvironment(project, connection.profile()));
    if (!databases && !environmentOf(project, connectionName).databases.isEmpty()) {
        TRY_LET(visible, readVisibleDatabases(connection, stop));
        databases = visible;
    }
    TRY_LET(checkout, Checkout::open(project.root));
    origin = checkout.origin(identity.user, project.settingsDigest);
    TRY(readForConnector(app, project, connection, stop));
    TRY(readForWarehouses(warehouses, project, connection, origin, stop));
    // A migration's gates read the account afresh, so the plan must not lag behind them.
    if (const auto tables = awaitingPipes(project, identity); std::exchange(pipesReadFor, tables) != tables) {
        pipes.clear();
    }
    return readPipes(pipes, pipesReadFor, connection, stop);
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
    const Environment environment = environmentOf(project, snapshot.connectionName);
    Plan plan = ofFeature("Connector", planConnector(project, environment, snapshot.app, snapshot.origin));
    plan.madeFor = snapshot.identity;
    TRY_LET(routing, planWarehouses(project, environment, snapshot.warehouses, snapshot.origin, stop));
    const Diagnostics missing =
        missingDatabases(project.settings, environment, snapshot.databases.value_or(QStringList()));
    plan.append(hasErrors(missing) ? Plan{.diagnostics = routing.diagnostics}
                                   : ofFeature("Warehouses", std::move(routing)));
    plan.diagnostics += missing;
    QList<migration::TableProgress> tables = awaitingPipes(project, snapshot.identity);
    plan.diagnostics += leaveOutForeignTables(tables, project, environment);
    plan.append(ofFeature("Migration", planPipes(tables, snapshot.pipes)));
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
    TRY_LET(bracketed, withStartedRootsSuspended(std::move(undo), connection, stop));
    return withoutUnrunnableMoves(std::move(bracketed), connection, stop);
}

Diagnostics checkProject(const Listing& listing)
{
    const Project& project = *listing.project;
    Diagnostics findings =
        project.diagnostics() + (project.app ? project.app->findingDiagnostics() : Diagnostics());
    if (project.app && std::ranges::count(findings, "secret-file", &Diagnostic::code) == 0) {
        findings += Shipment::problemsOf(*project.app);
    }
    const ProcedureSummaries summaries = listing.wanted->summaries().value();
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        // Only the account can tell whether a procedure can be wrapped.
        if (!listing.rows[row].loadTemplate.isEmpty() && summaries[row]->problem) {
            findings.append(*summaries[row]->problem);
        }
    }
    findings +=
        environmentProblems(listing, listing.environment.name.isEmpty() ? project.settings.environments
                                                                        : QList{listing.environment});
    return findings + migrationProblems(project);
}

} // namespace snowdesk
