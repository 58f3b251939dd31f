#include "core/workspace/WarehousePlanning.h"

#include "core/warehouse/generation/LoadPlan.h"
#include "core/workspace/Objects.h"

namespace snowdesk {
namespace {

// Names the wanted procedures, and reads those that the snapshot was never asked for.
Status readWhatIsWanted(WantedProcedures& wanted, WarehouseSnapshot& snapshot, Connection& connection,
                        const std::stop_token& stop)
{
    QStringList unread;
    const auto askFor = [&](const QString& signature) {
        auto asked = snapshot.proceduresAskedFor.constFind(signature);
        if (asked == snapshot.proceduresAskedFor.cend()) {
            asked = snapshot.proceduresAskedFor.insert(signature);
            unread.append(*asked);
        }
        return *asked; // one copy serves every plan
    };
    std::ranges::for_each(std::as_const(snapshot.catalog->generated), askFor);
    for (const ObjectRow& row : std::as_const(wanted.rows)) {
        wanted.signatures.append(row.hasProcedure() ? askFor(row.procedure(wanted.environment)) : QString());
    }
    Result<LiveProcedures> read = readLiveProcedures(connection, unread, snapshot.catalog->generated, stop);
    if (!read) {
        snapshot.proceduresAskedFor.subtract({unread.begin(), unread.end()});
        return fail(read.error());
    }
    if (!read->isEmpty()) {
        snapshot.procedures.insert(*read);
    }
    return {};
}

} // namespace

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
    WantedProcedures wanted{settings, environmentOf(project, connection.profile().name),
                            listObjects(settings, catalog)};
    TRY(readWhatIsWanted(wanted, snapshot, connection, stop));
    TRY_LET(plan, planProcedures(wanted, snapshot.procedures, catalog.warehouses, stop));
    TRY(snapshot.moves.read(settings, wanted.environment, catalog, connection, stop));
    plan.append(planScheduled(settings, wanted.environment, catalog, snapshot.moves));
    plan.diagnostics += idleAssignments(wanted.rows);
    for (const QString& gap : catalog.gaps) {
        plan.diagnostics.append({"catalog-gap", Severity::Warning, gap});
    }
    return std::move(plan);
}

Diagnostics checkWarehouses(const Project& project)
{
    QList<ObjectRow> loads = listObjects(project.settings, {});
    loads.removeIf([](const ObjectRow& row) { return row.loadTemplate.isEmpty(); });
    const auto batches = digestProcedures(project.settings, {}, loads, {},
                                          [](const Generation& batch) { return batch.diagnostics; });
    Diagnostics findings;
    for (const Diagnostics& found : batches.value()) {
        findings += found;
    }
    return findings;
}

} // namespace snowdesk
