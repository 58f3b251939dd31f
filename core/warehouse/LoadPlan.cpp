#include "core/warehouse/LoadPlan.h"

#include "core/base/Seal.h"
#include "core/warehouse/WarehousePlan.h"

namespace snowdesk {
namespace {

QString whatItDoes(const GeneratedProcedure& wanted)
{
    return "It " + wanted.purpose + " on " +
           (wanted.warehouse.isEmpty() ? "the caller's warehouse" : wanted.warehouse) + '.';
}

Definition definitionOf(const QString& signature, const sql::Procedure& procedure)
{
    return procedureProbe(signature).definition({procedure.executeAs, procedure.body.value_or(QString())});
}

QString driftOf(const sql::Procedure& live)
{
    switch (checkSeal(live.body.value_or(QString()))) {
    case Seal::Absent:
        return "Snowdesk did not make the procedure that has this name.";
    case Seal::Broken:
        return "Someone changed this procedure since Snowdesk pushed it.";
    case Seal::Intact:
        break;
    }
    return live.executeAs == u"CALLER" ? ""
                                       : "Someone changed this procedure's rights since Snowdesk pushed it.";
}

// The statement that brings `live` back. Without its DDL, that is known only if it began as `ours`.
QString restoring(sql::Procedure live, sql::Procedure ours)
{
    if (live.name.isEmpty()) {
        if (ours.name.isEmpty() || checkSeal(*live.body) == Seal::Absent) {
            return {};
        }
        ours.executeAs = live.executeAs;
        ours.body = live.body;
        return ours.sql();
    }
    live.onExisting = sql::OnExisting::Replace;
    live.copyGrants = true;
    return live.sql();
}

Step creating(const QString& signature, const GeneratedProcedure& wanted)
{
    return {.object = signature,
            .reason = "New. " + whatItDoes(wanted),
            .sql = wanted.createStatement(),
            .undoSql = "DROP PROCEDURE " + signature};
}

Step replacing(const QString& signature, const GeneratedProcedure& wanted, const sql::Procedure& live)
{
    const QString drift = driftOf(live);
    const QString rights =
        " It changes to caller's rights, so callers need their own privileges on the tables.";
    return {.object = signature,
            .action = Action::Replace,
            .risk = drift.isEmpty() ? Risk::Caution : Risk::Destructive,
            .reason =
                whatItDoes(wanted) + " Its grants are kept." + (live.executeAs == u"CALLER" ? "" : rights),
            .sql = wanted.replaceStatement(),
            .undoSql = restoring(live, wanted.definition),
            .before = definitionOf(signature, live),
            .drift = drift};
}

Step dropping(const QString& signature, const sql::Procedure& live)
{
    sql::Procedure again = live;
    again.onExisting = sql::OnExisting::Fail;
    return {.object = signature,
            .action = Action::Drop,
            .risk = Risk::Destructive,
            .reason =
                "The project no longer generates it. Whatever calls it will fail, and its grants are lost.",
            .sql = "DROP PROCEDURE " + signature,
            .undoSql = live.name.isEmpty() ? QString() : again.sql(),
            .before = definitionOf(signature, live),
            .drift = driftOf(live),
            .probe = procedureProbe(signature)};
}

} // namespace

Plan planProcedures(const Generation& wanted, const LiveProcedures& live, const QList<Warehouse>& warehouses)
{
    Plan plan{.diagnostics = wanted.diagnostics};
    QSet<QString> kept(wanted.failed.begin(), wanted.failed.end());
    WarehouseCheck check(warehouses);
    for (const GeneratedProcedure& procedure : wanted.procedures) {
        const QString signature = procedure.definition.signature();
        kept.insert(signature);
        const auto current = live.constFind(signature);
        if (!check.admits(procedure.warehouse, procedure.object)) {
            continue;
        }
        if (current != live.cend() && current->executeAs == u"CALLER" &&
            QStringView(current->body.value_or(QString())).trimmed() ==
                QStringView(*procedure.definition.body).trimmed()) {
            plan.unchanged.append(signature);
            continue;
        }
        Step step = current == live.cend() ? creating(signature, procedure)
                                           : replacing(signature, procedure, *current);
        step.probe = procedureProbe(signature);
        step.after = definitionOf(signature, procedure.definition);
        plan.add(std::move(step));
    }
    for (const auto& [signature, procedure] : live.asKeyValueRange()) {
        if (!kept.contains(signature) && checkSeal(procedure.body.value_or(QString())) != Seal::Absent) {
            plan.orphans.append(dropping(signature, procedure));
        }
    }
    std::ranges::sort(plan.orphans, {}, &Step::object);
    plan.diagnostics += check.diagnostics();
    return plan;
}

} // namespace snowdesk
