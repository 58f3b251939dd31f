#include "core/warehouse/LoadPlan.h"

#include "core/account/AccountErrors.h"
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

// Writes the text of a step when it is asked for, from the project and the account as they were planned.
class StepWriter {
public:
    StepWriter(ProjectFile project, Environment environment, QList<ObjectRow> rows, LiveProcedures live)
        : m_project(std::move(project)), m_environment(std::move(environment)), m_rows(std::move(rows)),
          m_live(std::move(live)), m_templates(m_project)
    {
    }

    void fill(Step& step, const QString& object)
    {
        const std::scoped_lock lock(m_mutex);
        const ObjectRow& row = *std::ranges::lower_bound(m_rows, object, {}, &ObjectRow::fullName);
        const GeneratedProcedure wanted =
            generateProcedure(m_project, m_environment, row, m_templates).value();
        step.probe = procedureProbe(step.object);
        step.after = definitionOf(step.object, wanted.definition);
        if (const auto live = m_live.constFind(step.object); live != m_live.cend()) {
            step.sql = wanted.replaceStatement();
            step.undoSql = restoring(*live, wanted.definition);
            step.before = definitionOf(step.object, *live);
        } else {
            step.sql = wanted.createStatement();
            step.undoSql = "DROP PROCEDURE " + step.object;
        }
    }

private:
    const ProjectFile m_project;
    const Environment m_environment;
    const QList<ObjectRow> m_rows; // by name
    const LiveProcedures m_live;
    LoadTemplates m_templates;
    std::mutex m_mutex;
};

// What is left of a generated procedure once it has been compared with the live one.
struct Compared {
    QString object;
    QString signature;
    QString warehouse;
    QString reason; // empty when they are the same
};

struct ComparedBatch {
    QList<Compared> procedures;
    Diagnostics diagnostics;
    QStringList failed;
};

QString reasonToPush(const GeneratedProcedure& wanted, const sql::Procedure* live)
{
    if (!live) {
        return "New. " + whatItDoes(wanted);
    }
    if (live->executeAs != u"CALLER") {
        return whatItDoes(wanted) + " Its grants are kept. It changes to caller's rights, so callers need "
                                    "their own privileges on the tables.";
    }
    const bool same =
        live->body && QStringView(*live->body).trimmed() == QStringView(*wanted.definition.body).trimmed();
    return same ? QString() : whatItDoes(wanted) + " Its grants are kept.";
}

ComparedBatch compareBatch(const Generation& wanted, const LiveProcedures& live)
{
    ComparedBatch batch{{}, wanted.diagnostics, wanted.failed};
    for (const GeneratedProcedure& procedure : wanted.procedures) {
        const QString signature = procedure.definition.signature();
        const auto current = live.constFind(signature);
        batch.procedures.append({procedure.object, signature, procedure.warehouse,
                                 reasonToPush(procedure, current == live.cend() ? nullptr : &*current)});
    }
    return batch;
}

Step pushing(const Compared& compared, const LiveProcedures& live, const std::shared_ptr<StepWriter>& writer)
{
    Step step{.object = compared.signature,
              .reason = compared.reason,
              .fill = [writer, object = compared.object](Step& filled) { writer->fill(filled, object); }};
    if (const auto current = live.constFind(compared.signature); current != live.cend()) {
        step.action = Action::Replace;
        step.drift = driftOf(*current);
        step.risk = step.drift.isEmpty() ? Risk::Caution : Risk::Destructive;
    }
    return step;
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

Result<Plan> planProcedures(const ProjectFile& project, const Environment& environment,
                            const QList<ObjectRow>& rows, const LiveProcedures& live,
                            const QList<Warehouse>& warehouses, const std::stop_token& stop)
{
    TRY_LET(batches, digestProcedures(project, environment, rows, [&](const Generation& wanted) {
                return stop.stop_requested() ? fail(cancelled())
                                             : Result<ComparedBatch>(compareBatch(wanted, live));
            }));
    const auto writer = std::make_shared<StepWriter>(project, environment, rows, live);
    Plan plan;
    QSet<QString> kept;
    WarehouseCheck check(warehouses);
    for (const ComparedBatch& batch : batches) {
        plan.diagnostics += batch.diagnostics;
        kept.unite({batch.failed.begin(), batch.failed.end()});
        for (const Compared& compared : batch.procedures) {
            kept.insert(compared.signature);
            if (!check.admits(compared.warehouse, compared.object)) {
                continue;
            }
            compared.reason.isEmpty() ? plan.unchanged.append(compared.signature)
                                      : plan.steps.append(pushing(compared, live, writer));
        }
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
