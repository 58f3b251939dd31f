#include "core/workspace/WarehousePlanning.h"

#include "core/sql/Cursor.h"
#include "core/warehouse/generation/LoadPlan.h"
#include "core/warehouse/lineage/MoveLineage.h"
#include "core/warehouse/lineage/ProcedureLineage.h"
#include "core/workspace/EnvironmentChecks.h"
#include "core/workspace/Objects.h"

namespace snowdesk {
namespace {

bool asksForNothing(const ProjectFile& settings)
{
    return settings.objects.isEmpty() && settings.rules.isEmpty() && settings.databases.isEmpty();
}

QString withoutArguments(const QString& signature)
{
    return signature.first(sql::argumentsStart(signature));
}

// A complete catalog shows that a procedure does not exist, so defining a load asks the account nothing.
QStringList thoseThatMayExist(QStringList signatures, const Catalog& catalog, const Environment& environment)
{
    if (signatures.isEmpty() || !catalog.gaps.isEmpty()) {
        return signatures;
    }
    QSet<QString> listed;
    for (const QString& signature : catalog.generated) {
        listed.insert(withoutArguments(signature));
    }
    for (const CatalogObject& object : catalog.objects) {
        if (object.type == ObjectType::Procedure) {
            listed.insert(environment.object(object.name).sql());
        }
    }
    signatures.removeIf(
        [&](const QString& signature) { return !listed.contains(withoutArguments(signature)); });
    return signatures;
}

Status readProcedures(WarehouseSnapshot& snapshot, const std::shared_ptr<const WantedProcedures>& wanted,
                      Connection& connection, const std::stop_token& stop)
{
    const Catalog& catalog = *snapshot.catalog;
    QSet<QString> asked = snapshot.proceduresAskedFor;
    QStringList unread;
    const auto askFor = [&](const QString& signature) {
        if (!asked.contains(signature)) {
            asked.insert(signature);
            unread.append(signature);
        }
    };
    if (!snapshot.readFor) {
        std::ranges::for_each(catalog.generated, askFor);
    }
    TRY_LET(summaries, wanted->summaries(stop));
    TRY_LET(earlier, snapshot.readFor ? snapshot.readFor->summaries(stop) : ProcedureSummaries());
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        if (summaries[row] && summaries[row] != earlier.value(row)) {
            askFor(summaries[row]->signature);
        }
    }
    if (unread = thoseThatMayExist(unread, catalog, wanted->environment()); !unread.isEmpty()) {
        TRY_LET(read, readLiveProcedures(connection, unread, catalog, stop));
        snapshot.procedures.insert(read);
        snapshot.tracedAt.clear();
    }
    snapshot.readFor = wanted;
    snapshot.proceduresAskedFor = asked;
    return {};
}

// An edit made here changes no answer, so this is done again only when a version arrives from outside.
Status traceToVersions(WarehouseSnapshot& snapshot, const Project& project, const Connection& connection,
                       const Origin& origin, const std::stop_token& stop)
{
    const QStringList standpoint = QStringList(origin.commits) << project.arrivedDigest;
    if (snapshot.tracedAt == standpoint) {
        return {};
    }
    const WantedProcedures& wanted = *snapshot.readFor;
    TRY_LET(checkout, Checkout::open(project.root));
    TRY(HeldVersions::hold(checkout, project.settings, project.settingsDigest));
    HeldVersions versions(checkout, connection.profile().name);
    TRY(traceProcedures(snapshot.procedures, wanted, *snapshot.catalog, versions, stop));
    TRY_LET(drift, traceMoves(project.settings, wanted.environment(), *snapshot.catalog,
                              connection.identity().account, versions));
    snapshot.moves.drift = drift;
    snapshot.tracedAt = standpoint;
    return {};
}

} // namespace

Status readForWarehouses(WarehouseSnapshot& snapshot, const Project& project, Connection& connection,
                         const Origin& origin, const std::stop_token& stop)
{
    if (asksForNothing(project.settings)) {
        return {};
    }
    if (!snapshot.catalog || snapshot.catalog->scope != catalogScope(project, connection.profile())) {
        TRY_LET(read, catalogForPlan(project, connection, stop));
        snapshot = {std::move(read)};
    }
    const Environment environment = environmentOf(project, connection.profile().name);
    TRY(readProcedures(snapshot, project.wantedProcedures(*snapshot.catalog, environment), connection, stop));
    TRY(traceToVersions(snapshot, project, connection, origin, stop));
    return snapshot.moves.read(project.settings, environment, *snapshot.catalog, connection, stop);
}

Result<Plan> planWarehouses(const Project& project, const Environment& environment,
                            const WarehouseSnapshot& snapshot, const Origin& origin,
                            const std::stop_token& stop)
{
    if (project.settingsError) {
        return Plan{.diagnostics = {Diagnostic::from("project-file", *project.settingsError)}};
    }
    if (asksForNothing(project.settings)) {
        return Plan();
    }
    const Catalog& catalog = snapshot.catalog.value();
    const auto wanted = project.wantedProcedures(catalog, environment);
    TRY_LET(mapProblems, databaseProblems(project, environment, *wanted, stop));
    if (hasErrors(mapProblems)) {
        return Plan{.diagnostics = mapProblems};
    }
    TRY_LET(plan, planProcedures(wanted, catalog, snapshot.procedures, origin, stop));
    plan.append(planScheduled(project.settings, environment, catalog, snapshot.moves, origin));
    plan.diagnostics += mapProblems + idleAssignments(wanted->rows());
    for (const QString& gap : catalog.gaps) {
        plan.diagnostics.append({"catalog-gap", Severity::Warning, gap});
    }
    return std::move(plan);
}

} // namespace snowdesk
