#include "core/warehouse/LoadPlan.h"

#include "core/base/Seal.h"

#include <algorithm>

namespace snowdesk {
namespace {

QString whereItRuns(const LoadProcedure& load)
{
    return load.warehouse.isEmpty() ? "the caller's warehouse" : load.warehouse;
}

Step creating(const LoadProcedure& load)
{
    return {.object = load.signature(),
            .reason = "New. Loads " + load.table + " on " + whereItRuns(load) + '.',
            .sql = load.createStatement(),
            .undoSql = "DROP PROCEDURE " + load.signature()};
}

Step replacing(const LoadProcedure& load, const LiveProcedure& live)
{
    Step step{.object = load.signature(),
              .action = Action::Replace,
              .risk = Risk::Caution,
              .reason = "Will load " + load.table + " on " + whereItRuns(load) + ". Its grants are kept.",
              .sql = load.replaceStatement(),
              .undoSql = loadDefinition(load.name, live.body, live.executeAs).sql(),
              .before = procedureProbe(load.name).definition({live.executeAs, live.body})};
    const Seal seal = checkSeal(live.body);
    if (seal == Seal::Absent) {
        step.drift = "Snowdesk did not make the procedure that has this name.";
        step.undoSql.clear(); // its language and return type may be anything
    } else if (seal == Seal::Broken) {
        step.drift = "Someone changed this procedure since Snowdesk pushed it.";
    } else if (live.executeAs != u"CALLER") {
        step.drift = "Someone changed this procedure's rights since Snowdesk pushed it.";
    }
    if (live.executeAs != u"CALLER") {
        step.reason += " It changes to caller's rights, so callers need their own privileges on the tables.";
    }
    if (!step.drift.isEmpty()) {
        step.risk = Risk::Destructive;
    }
    return step;
}

} // namespace

Plan planLoads(const GeneratedLoads& wanted, const QHash<QString, LiveProcedure>& live,
               const QList<Warehouse>& warehouses)
{
    Plan plan{.diagnostics = wanted.diagnostics};
    for (const LoadProcedure& load : wanted.procedures) {
        const auto current = live.constFind(load.name.sql());
        if (current != live.cend() && current->executeAs == u"CALLER" &&
            current->body.trimmed() == load.body.trimmed()) {
            plan.unchanged.append(load.signature());
            continue;
        }
        if (const auto missing = missingWarehouse(load.warehouse, load.table, warehouses)) {
            plan.diagnostics.append(*missing);
            continue;
        }
        Step step = current == live.cend() ? creating(load) : replacing(load, *current);
        step.probe = procedureProbe(load.name);
        step.after = step.probe->definition({"CALLER", load.body});
        plan.add(std::move(step));
    }
    return plan;
}

std::optional<Diagnostic> missingWarehouse(const QString& warehouse, const QString& object,
                                           const QList<Warehouse>& warehouses)
{
    const auto isIt = [&](const Warehouse& known) { return sql::quoteName(known.name) == warehouse; };
    if (warehouse.isEmpty() || std::ranges::any_of(warehouses, isIt)) {
        return std::nullopt;
    }
    return Diagnostic{"unknown-warehouse",
                      Severity::Error,
                      QString("%1 is assigned to %2, which the account lacks or the role cannot see.")
                          .arg(object, warehouse),
                      "Create the warehouse, or assign another.",
                      {ProjectFile::fileName},
                      object};
}

} // namespace snowdesk
