#include "core/warehouse/generation/LoadPlan.h"

#include "core/warehouse/assignment/WarehousePlan.h"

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

QString driftOf(const LiveProcedure& live)
{
    switch (live.seal) {
    case Seal::Absent:
        return QStringLiteral("Snowdesk did not make the procedure that has this name.");
    case Seal::Broken:
        return QStringLiteral("Someone changed this procedure since Snowdesk pushed it.");
    case Seal::Intact:
        break;
    }
    return live.callersRights ? QString()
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

// Writes the text of a step when it is asked for, from the project and the account as they were planned.
class StepWriter {
public:
    StepWriter(WantedProcedures wanted, LiveProcedures live)
        : m_wanted(std::move(wanted)), m_live(std::move(live))
    {
    }

    Step write(qsizetype row)
    {
        std::unique_lock lock(m_mutex);
        const GeneratedProcedure wanted =
            generateProcedure(m_wanted.project, m_wanted.environment, m_wanted.rows[row], m_templates)
                .value();
        lock.unlock();
        const QString& signature = m_wanted.signatures[row];
        Step step{.after = definitionOf(signature, wanted.definition), .probe = procedureProbe(signature)};
        if (const auto live = m_live.constFind(signature); live != m_live.cend()) {
            const sql::Procedure present = live->whole();
            step.sql = wanted.replaceStatement();
            step.undoSql = restoring(present, wanted.definition);
            step.before = definitionOf(signature, present);
        } else {
            step.sql = wanted.createStatement();
            step.undoSql = "DROP PROCEDURE " + signature;
        }
        return step;
    }

private:
    const WantedProcedures m_wanted;
    const LiveProcedures m_live;
    LoadTemplates m_templates{m_wanted.project};
    std::mutex m_mutex;
};

// What is left of a generated procedure once it has been compared with the live one.
struct Compared {
    qsizetype row = 0;
    QString warehouse;
    QString reason; // empty when they are the same
};

struct ComparedBatch {
    QList<Compared> procedures;
    Diagnostics diagnostics;
};

QString reasonToPush(const GeneratedProcedure& wanted, const LiveProcedure* live)
{
    if (!live) {
        return "New. " + whatItDoes(wanted);
    }
    if (!live->callersRights) {
        return whatItDoes(wanted) + " Its grants are kept. It changes to caller's rights, so callers need "
                                    "their own privileges on the tables.";
    }
    return live->digest == digestOfBody(wanted.definition) ? QString()
                                                           : whatItDoes(wanted) + " Its grants are kept.";
}

ComparedBatch compareBatch(const Generation& wanted, const WantedProcedures& project,
                           const LiveProcedures& live)
{
    ComparedBatch batch{{}, wanted.diagnostics};
    QSet<QString> reasons; // thousands are alike
    for (const GeneratedProcedure& procedure : wanted.procedures) {
        const auto current = live.constFind(project.signatures[procedure.row]);
        batch.procedures.append(
            {procedure.row, procedure.warehouse,
             *reasons.insert(reasonToPush(procedure, current == live.cend() ? nullptr : &*current))});
    }
    return batch;
}

PlannedStep pushing(const QString& signature, const Compared& compared, const LiveProcedures& live,
                    const std::shared_ptr<StepWriter>& writer)
{
    PlannedStep step{.object = signature,
                     .reason = compared.reason,
                     .makeText = [writer, row = compared.row] { return writer->write(row); }};
    if (const auto current = live.constFind(signature); current != live.cend()) {
        step.action = Action::Replace;
        step.drift = driftOf(*current);
        step.risk = step.drift.isEmpty() ? Risk::Caution : Risk::Destructive;
    }
    return step;
}

PlannedStep dropping(const QString& signature, const LiveProcedure& live)
{
    const auto makeText = [signature, whole = live.whole] {
        sql::Procedure present = whole();
        present.onExisting = sql::OnExisting::Fail;
        return Step{.sql = "DROP PROCEDURE " + signature,
                    .undoSql = present.name.isEmpty() ? QString() : present.sql(),
                    .before = definitionOf(signature, present),
                    .probe = procedureProbe(signature)};
    };
    return {.object = signature,
            .action = Action::Drop,
            .risk = Risk::Destructive,
            .reason = QStringLiteral(
                "The project no longer generates it. Whatever calls it will fail, and its grants are lost."),
            .drift = driftOf(live),
            .makeText = makeText};
}

QList<PlannedStep> orphansIn(const LiveProcedures& live, const QStringList& signatures)
{
    const QSet<QStringView> kept =
        live.isEmpty() ? QSet<QStringView>() : QSet<QStringView>(signatures.begin(), signatures.end());
    QList<PlannedStep> orphans;
    for (const auto& [signature, procedure] : live.asKeyValueRange()) {
        if (procedure.seal != Seal::Absent && !kept.contains(signature)) {
            orphans.append(dropping(signature, procedure));
        }
    }
    std::ranges::sort(orphans, {}, &PlannedStep::object);
    return orphans;
}

} // namespace

Result<Plan> planProcedures(const WantedProcedures& wanted, const LiveProcedures& live,
                            const QList<Warehouse>& warehouses, const std::stop_token& stop)
{
    TRY_LET(batches,
            digestProcedures(wanted.project, wanted.environment, wanted.rows, stop,
                             [&](const Generation& batch) { return compareBatch(batch, wanted, live); }));
    const auto writer = std::make_shared<StepWriter>(wanted, live);
    Plan plan{.orphans = orphansIn(live, wanted.signatures)};
    WarehouseCheck check(warehouses);
    for (const ComparedBatch& batch : batches) {
        plan.diagnostics += batch.diagnostics;
        for (const Compared& compared : batch.procedures) {
            const QString& signature = wanted.signatures[compared.row];
            if (check.admits(compared.warehouse, wanted.rows[compared.row].fullName)) {
                compared.reason.isEmpty() ? plan.unchanged.append(signature)
                                          : plan.steps.append(pushing(signature, compared, live, writer));
            }
        }
    }
    plan.diagnostics += check.diagnostics();
    return plan;
}

} // namespace snowdesk
