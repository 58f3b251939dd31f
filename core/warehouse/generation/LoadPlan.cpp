#include "core/warehouse/generation/LoadPlan.h"

#include "core/base/Text.h"
#include "core/warehouse/assignment/WarehousePlan.h"

namespace snowdesk {
namespace {

QString whatItDoes(const ProcedureSummary& wanted)
{
    return "It " + wanted.purpose + " on " +
           (wanted.outline.warehouse.isEmpty() ? "the caller's warehouse" : wanted.outline.warehouse) + '.';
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
    return live.callersRights ? live.pushedElsewhere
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
        ours.comment = live.comment.isEmpty() ? generatedComment : live.comment;
        return ours.sql();
    }
    live.onExisting = sql::OnExisting::Replace;
    live.copyGrants = true;
    return live.sql();
}

// Writes the text of a step when it is asked for, from the project and the account as they were planned.
class StepWriter {
public:
    StepWriter(std::shared_ptr<const WantedProcedures> wanted, LiveProcedures live, const Origin& origin)
        : m_wanted(std::move(wanted)), m_live(std::move(live)), m_comment(origin.marking(generatedComment))
    {
    }

    Step write(qsizetype index)
    {
        const ObjectRow& row = m_wanted->rows()[index];
        std::unique_lock lock(m_mutex);
        GeneratedProcedure wanted =
            generateProcedure(m_wanted->project(), m_wanted->environment(), row, m_templates).value();
        lock.unlock();
        wanted.definition.comment = m_comment;
        const QString signature = row.procedure(m_wanted->environment());
        Step step{.after = definitionOf(signature, wanted.definition), .probe = procedureProbe(signature)};
        if (const auto live = m_live.constFind(signature); live != m_live.cend()) {
            const sql::Procedure present = live->parse();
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
    const std::shared_ptr<const WantedProcedures> m_wanted;
    const LiveProcedures m_live;
    const QString m_comment;
    LoadTemplates m_templates{m_wanted->project()};
    std::mutex m_mutex;
};

// Empty when they are the same.
QString reasonToPush(const ProcedureSummary& wanted, const LiveProcedure* live)
{
    if (!live) {
        return "New. " + whatItDoes(wanted);
    }
    if (!live->callersRights) {
        return whatItDoes(wanted) + " Its grants are kept. It changes to caller's rights, so callers need "
                                    "their own privileges on the tables.";
    }
    return live->body == wanted.body ? QString()
                                     : live->outline.changeTo(wanted.outline) + " Its grants are kept.";
}

PlannedStep pushing(const QString& signature, const QString& reason, const LiveProcedure* live,
                    std::function<Step()> makeText)
{
    PlannedStep step{.object = signature, .reason = reason, .makeText = std::move(makeText)};
    if (live) {
        step.action = Action::Replace;
        step.drift = driftOf(*live);
        step.risk = step.drift.isEmpty() ? Risk::Caution : Risk::Destructive;
    }
    return step;
}

PlannedStep dropping(const QString& signature, const LiveProcedure& live)
{
    const auto makeText = [signature, parse = live.parse] {
        sql::Procedure present = parse();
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

const LiveProcedure* liveOne(const LiveProcedures& live, const QString& signature)
{
    const auto found = live.find(signature);
    return found == live.end() ? nullptr : &*found;
}

} // namespace

Result<Plan> planProcedures(const std::shared_ptr<const WantedProcedures>& wanted, const Catalog& catalog,
                            const LiveProcedures& live, const Origin& origin, const std::stop_token& stop)
{
    TRY_LET(summaries, wanted->summaries(stop));
    const auto writer = std::make_shared<StepWriter>(wanted, live, origin);
    Plan plan;
    WarehouseCheck check(catalog.warehouses);
    QSet<const LiveProcedure*> accountedFor;
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        const ProcedureSummary* summary = summaries[row];
        if (!summary) {
            continue;
        }
        const LiveProcedure* present = liveOne(live, summary->signature);
        accountedFor.insert(present);
        if (summary->problem) {
            plan.diagnostics.append(*summary->problem);
        } else if (check.admits(summary->outline.warehouse, wanted->rows()[row].fullName)) {
            const QString reason = reasonToPush(*summary, present);
            reason.isEmpty() ? plan.unchanged.append(summary->signature)
                             : plan.steps.append(pushing(summary->signature, reason, present,
                                                         [writer, row] { return writer->write(row); }));
        }
    }
    plan.diagnostics += check.diagnostics();
    QStringList others;
    for (const QString& signature : catalog.generated) {
        const LiveProcedure* present = liveOne(live, signature);
        if (present && !accountedFor.contains(present) && present->seal != Seal::Absent) {
            accountedFor.insert(present);
            present->ours ? plan.orphans.append(dropping(signature, *present)) : others.append(signature);
        }
    }
    if (!others.isEmpty()) {
        plan.diagnostics.append(
            {"other-project", Severity::Note,
             QString("Left alone: %1 from another project, or from a version that this "
                     "checkout has not held, such as %2.")
                 .arg(counted(others.size(), "generated procedure"), std::ranges::min(others))});
    }
    std::ranges::sort(plan.orphans, {}, &PlannedStep::object);
    return plan;
}

} // namespace snowdesk
