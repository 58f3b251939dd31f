#include "core/plan/Undo.h"

#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/plan/History.h"

#include <QSet>

namespace snowdesk {
namespace {

Result<RecordedPush> findPush(const QString& projectRoot, qint64 id, const Connection& connection)
{
    TRY_LET(history, History::open(projectRoot));
    TRY_LET(summaries, history.list());
    for (const PushSummary& summary : summaries) {
        // Environments can share an account, and the connection is what says which is production.
        const bool sameTarget = summary.identity.account == connection.identity().account &&
                                summary.connection == connection.profile().name;
        if (summary.id == id && !sameTarget) {
            return fail(QString("That push went to %1 through the connection %2.")
                            .arg(summary.identity.account, summary.connection),
                        "Connect with that to undo it.");
        }
        if (summary.id == id && summary.isRun) {
            return fail(QString("Number %1 is a run, not a push, and has no undo.").arg(id));
        }
        if (summary.id == id ||
            (id == 0 && sameTarget && !summary.isRun && !summary.undone && summary.undoes == 0)) {
            TRY_LET(push, history.load(summary));
            if (id != 0 || push.changedDefinitions()) {
                return push;
            }
        }
    }
    return fail(id == 0 ? "History holds no push to undo for this connection."
                        : "History holds no such push.");
}

// How a pushed step's object stands now.
struct ObjectNow {
    bool reversible = false;
    bool asBefore = false;
    bool asAfter = false;
    Definition theirs; // when it is neither
};

Result<ObjectNow> readObjectNow(const Step& step, Connection& connection, const std::stop_token& stop)
{
    TRY_LET(live, step.probe ? step.probe->read(connection, stop) : Result<Definition>());
    return ObjectNow{step.probe && !step.undoSql.isEmpty(), live == step.before, live == step.after,
                     live == step.after ? Definition() : live};
}

PlannedStep reverseOf(const PlannedStep& step, const ObjectNow& now)
{
    const auto makeText = [pushed = step.makeText, asAfter = now.asAfter, theirs = now.theirs] {
        const Step original = pushed();
        return Step{.sql = original.undoSql,
                    .undoSql = asAfter ? original.sql : QString(), // no statement brings theirs back
                    .before = asAfter ? original.after : theirs,
                    .after = original.before,
                    .probe = original.probe};
    };
    PlannedStep reverse{.object = step.object,
                        .action = step.action,
                        .risk = Risk::Caution,
                        .reason = QStringLiteral("Restores what the push replaced."),
                        .makeText = makeText};
    if (step.action == Action::Create) {
        reverse.action = Action::Drop;
        reverse.risk = Risk::Destructive;
        reverse.reason =
            QStringLiteral("The push created this. Dropping it also drops any grants made since.");
    } else if (step.action == Action::Drop) {
        reverse.action = Action::Create;
        reverse.reason = QStringLiteral("The push dropped this. Its grants do not come back.");
    }
    if (!now.asAfter) {
        reverse.drift = "Someone changed this after the push.";
        reverse.risk = Risk::Destructive;
    }
    return reverse;
}

class UndoPlanner {
public:
    UndoPlanner(const RecordedPush& push, QList<ObjectNow> live)
        : m_push(push), m_steps(push.plan.steps), m_live(std::move(live))
    {
    }

    Plan plan()
    {
        for (qsizetype index = 0; index < m_steps.size(); ++index) {
            if (m_steps[index].cleansUpAfter) {
                undoBracket(index);
            }
        }
        // What was made first, such as a warehouse, goes last.
        for (qsizetype index = m_steps.size() - 1; index >= 0; --index) {
            if (!m_handled.contains(index) && needsUndoing(index)) {
                addReverse(index, {});
            }
        }
        return std::move(m_plan);
    }

private:
    bool needsUndoing(qsizetype index)
    {
        const PlannedStep& step = m_steps[index];
        if (!mayHaveRun(m_push.outcomes[index].state) || step.action == Action::Validate) {
            return false;
        }
        if (!m_live[index].reversible) {
            warnOfNoUndo(step);
            return false;
        }
        return !m_live[index].asBefore;
    }

    void warnOfNoUndo(const PlannedStep& step)
    {
        const QString advice = step.withText().undoAdvice;
        auto& [position, first, others] = m_warned[advice];
        if (advice.isEmpty() || first.isEmpty()) {
            position = m_plan.diagnostics.size();
            first = QString("Snowdesk cannot undo the %1 of %2").arg(actionName(step.action), step.object);
            m_plan.diagnostics.append(
                {"cannot-undo", Severity::Warning, first + '.', advice, {}, step.object});
        } else {
            m_plan.diagnostics[position].message = first + ", nor " + counted(++others, "related step") + '.';
        }
    }

    qsizetype addReverse(qsizetype index, const QList<qsizetype>& needs)
    {
        PlannedStep reverse = reverseOf(m_steps[index], m_live[index]);
        reverse.needs = needs + m_mustWaitFor.value(index);
        const qsizetype added = m_plan.addPlanned(std::move(reverse));
        for (const qsizetype needed : m_steps[index].needs) {
            m_mustWaitFor[needed].append(added);
        }
        return added;
    }

    // Steps that ran between a suspend and its resume are undone between the same two, if the task runs now.
    void undoBracket(qsizetype closing)
    {
        const qsizetype opening = *m_steps[closing].cleansUpAfter;
        QList<qsizetype> inside = m_steps[closing].needs;
        m_handled.unite({inside.begin(), inside.end()}).unite({opening, closing});
        inside.removeIf([&](qsizetype index) { return index == opening || !needsUndoing(index); });
        if (inside.isEmpty()) {
            return;
        }
        QList<qsizetype> opened;
        if (m_live[opening].asBefore) {
            PlannedStep open = m_steps[opening];
            open.needs.clear();
            opened = {m_plan.addPlanned(std::move(open))};
        }
        PlannedStep close = m_steps[closing];
        close.needs.clear();
        for (const qsizetype index : inside) {
            close.needs.append(addReverse(index, opened));
        }
        if (!opened.isEmpty()) {
            close.cleansUpAfter = opened.first();
            m_plan.addPlanned(std::move(close));
        }
    }

    const RecordedPush& m_push;
    const QList<PlannedStep>& m_steps;
    QList<ObjectNow> m_live;
    QSet<qsizetype> m_handled;
    QHash<qsizetype, QList<qsizetype>> m_mustWaitFor;
    struct Warning {
        qsizetype position = 0;
        QString first;
        qsizetype others = 0;
    };
    QHash<QString, Warning> m_warned; // by advice
    Plan m_plan;
};

} // namespace

Result<Plan> planUndo(const QString& projectRoot, qint64 push, Connection& connection,
                      const std::stop_token& stop)
{
    TRY_LET(recorded, findPush(projectRoot, push, connection));
    TRY_LET(live, mapParallel(recorded.plan.steps, connection.width(), [&](const PlannedStep& step) {
                return readObjectNow(step.withText(), connection, stop);
            }));
    Plan plan = UndoPlanner(recorded, std::move(live)).plan();
    plan.madeFor = connection.identity();
    plan.undoes = recorded.summary.id;
    return plan;
}

} // namespace snowdesk
