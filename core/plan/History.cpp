#include "core/plan/History.h"

#include "core/account/LocalStore.h"

namespace snowdesk {
namespace {

const QStringList historyLayout = {
    "CREATE TABLE pushes (id INTEGER PRIMARY KEY, project TEXT, started_at INT, connection TEXT, "
    "account TEXT, user TEXT, role TEXT)",
    "CREATE TABLE steps (push INT, position INT, object TEXT, action TEXT, sql TEXT, undo_sql TEXT, "
    "before TEXT, after TEXT, PRIMARY KEY (push, position))",
    // Apart from the steps, so that noting an outcome does not rewrite a long statement.
    "CREATE TABLE outcomes (push INT, position INT, state TEXT, message TEXT, PRIMARY KEY (push, position))",
};

QVariant toCell(const Definition& definition)
{
    return definition ? QVariant("" + *definition) : QVariant();
}

Definition definitionIn(const QVariant& cell)
{
    return cell.isNull() ? Definition() : cell.toString();
}

StepState stateNamed(const QString& name)
{
    using enum StepState;
    for (const StepState state : {Done, Failed, Refused, Unknown}) {
        if (name == stateName(state)) {
            return state;
        }
    }
    // A step still marked as running was cut off by a crash.
    return name == stateName(Running) ? Unknown : NotRun;
}

} // namespace

QList<Outcome> RecordedPush::outcomes() const
{
    QList<Outcome> all;
    for (const RecordedStep& step : steps) {
        all.append(step.outcome);
    }
    return all;
}

Result<History> History::open(const QString& projectRoot)
{
    TRY_LET(store, LocalStore::open("history.sqlite", historyLayout));
    History history;
    history.m_store = std::move(store);
    history.m_project = projectRoot;
    return history;
}

Result<qint64> History::begin(const Plan& plan, const QString& connection)
{
    qint64 push = 0;
    TRY(m_store->transaction([&]() -> Status {
        TRY_LET(inserted, m_store->run("INSERT INTO pushes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                                       {m_project, QDateTime::currentMSecsSinceEpoch(), connection,
                                        plan.madeFor.account, plan.madeFor.user, plan.madeFor.role}));
        push = inserted.lastInsertId().toLongLong();
        for (qsizetype index = 0; index < plan.steps.size(); ++index) {
            const Step& step = plan.steps[index];
            TRY(m_store->run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                             {push, index, step.object, actionName(step.action), step.sql, step.undoSql,
                              toCell(step.before), toCell(step.after)}));
        }
        return {};
    }));
    return push;
}

Status History::record(qint64 push, const QList<StepChange>& changes)
{
    return m_store->transaction([&]() -> Status {
        for (const auto& [index, outcome] : changes) {
            TRY(m_store->run("REPLACE INTO outcomes VALUES (?, ?, ?, ?)",
                             {push, index, stateName(outcome.state), outcome.message}));
        }
        return {};
    });
}

Result<QList<RecordedPush>> History::recent(int limit)
{
    TRY_LET(rows, m_store->run("SELECT id, started_at, connection, account, user, role FROM pushes "
                               "WHERE project = ? ORDER BY id DESC LIMIT ?",
                               {m_project, limit}));
    QList<RecordedPush> pushes;
    while (rows.next()) {
        TRY_LET(steps, stepsOf(rows.value(0).toLongLong()));
        pushes.append({rows.value(0).toLongLong(),
                       QDateTime::fromMSecsSinceEpoch(rows.value(1).toLongLong()),
                       rows.value(2).toString(),
                       {rows.value(3).toString(), rows.value(4).toString(), rows.value(5).toString()},
                       steps});
    }
    return pushes;
}

Result<QList<RecordedStep>> History::stepsOf(qint64 push)
{
    TRY_LET(rows,
            m_store->run("SELECT object, action, sql, undo_sql, before, after, state, message FROM steps "
                         "LEFT JOIN outcomes USING (push, position) WHERE push = ? ORDER BY position",
                         {push}));
    QList<RecordedStep> steps;
    while (rows.next()) {
        steps.append({rows.value(0).toString(),
                      rows.value(1).toString(),
                      rows.value(2).toString(),
                      rows.value(3).toString(),
                      definitionIn(rows.value(4)),
                      definitionIn(rows.value(5)),
                      {stateNamed(rows.value(6).toString()), rows.value(7).toString()}});
    }
    return steps;
}

} // namespace snowdesk
