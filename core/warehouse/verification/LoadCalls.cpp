#include "core/warehouse/verification/LoadCalls.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/warehouse/generation/LiveProcedures.h"

namespace snowdesk {
namespace {

Result<Step> callOfLoad(const ObjectRow& row, const Environment& environment, const Identity& caller)
{
    const QString procedure = row.procedure(environment);
    if (procedure.isEmpty()) {
        return fail(row.fullName + " has no load or wrapper to run.");
    }
    if (!procedure.endsWith("()")) {
        return fail(procedure + " takes arguments.", "Call it yourself, then verify.");
    }
    // A session cannot go back to having no warehouse, so this would run on that of the load before it.
    if (row.assignment.value.isEmpty() && caller.warehouse.isEmpty()) {
        return fail(row.fullName + " has no warehouse, and neither has the connection.",
                    "Assign it one, or add a warehouse to the connection.");
    }
    return Step{.object = procedure,
                .action = Action::Call,
                .risk = Risk::Caution,
                .reason = "Runs it. This uses credits.",
                .sql = "CALL " + procedure,
                .runsLoad = true};
}

Status checkIsTheProjects(const ProcedureSummary& wanted, Connection& connection, const std::stop_token& stop)
{
    if (wanted.problem) {
        return fail(wanted.problem->error());
    }
    const auto refuse = [&](const QString& why, const QString& hint) {
        return fail(wanted.signature + " was not run: " + why, hint);
    };
    TRY_LET(live, unlessMissing(connection.read(procedureProbe(wanted.signature).sql, stop)));
    if (!live) {
        return refuse("the account does not have it, or the role cannot see it.",
                      "It has to be pushed before it can run.");
    }
    const QString body = live->property(u"body");
    if (body.isEmpty()) {
        return refuse("the role cannot read its body, so whether it is the project's is unknown.",
                      "Use the role that owns it.");
    }
    const Seal seal = checkSeal(body);
    if (seal != Seal::Intact || live->property(u"execute as") != u"CALLER") {
        return refuse(seal == Seal::Absent ? "Snowdesk did not make it."
                                           : "someone changed it since it was pushed.",
                      "The plan shows their version.");
    }
    if (digestOfText(body) != wanted.body) {
        return refuse("the account has another version than the project generates.",
                      "Review the plan, and push or pull first.");
    }
    return {};
}

} // namespace

Result<Plan> planLoadCalls(const WantedProcedures& wanted, const QList<ObjectRow>& rows,
                           Connection& connection, const std::stop_token& stop)
{
    Plan plan;
    for (const ObjectRow& row : rows) {
        TRY_LET(step, callOfLoad(row, wanted.environment(), connection.identity()));
        plan.add(step);
    }
    TRY_LET(summaries, wanted.summaries(stop));
    QHash<QString, const ProcedureSummary*> byObject;
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        byObject.insert(wanted.rows()[row].fullName, summaries[row]);
    }
    TRY(forEachIndex(rows.size(), connection.width(), [&](qsizetype index) {
        return checkIsTheProjects(*byObject.value(rows[index].fullName), connection, stop);
    }));
    return plan;
}

} // namespace snowdesk
