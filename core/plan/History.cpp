#include "core/plan/History.h"

#include "core/account/LocalStore.h"
#include "core/checkout/Checkout.h"
#include "core/plan/StoredStep.h"

#include <QSet>

namespace snowdesk {
namespace {

// A negative `undoes` means that only a part of that push was undone.
const QStringList historyLayout = {
    ("CREATE TABLE pushes (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT, started_at INT, "
     "connection TEXT, account TEXT, user TEXT, role TEXT, undoes INT, result TEXT, complete INT)"),
    "CREATE TABLE steps (push INT, position INT, step BLOB, PRIMARY KEY (push, position))",
    // Apart from the steps, so that noting an outcome does not rewrite a long statement.
    "CREATE TABLE outcomes (push INT, position INT, state TEXT, message TEXT, PRIMARY KEY (push, position))",
    "CREATE TABLE texts (push INT, position INT, text BLOB, PRIMARY KEY (push, position))",
    // What is owed can be told from this, without reading a step.
    "CREATE TABLE clean_ups (push INT, position INT, opener INT, PRIMARY KEY (push, position))",
    ("INSERT INTO clean_ups SELECT push, position, json_extract(CAST(step AS TEXT), '$.cleansUpAfter') "
     "FROM steps "
     "WHERE instr(CAST(step AS TEXT), '\"cleansUpAfter\":') AND json_valid(CAST(step AS TEXT))"),
    "ALTER TABLE outcomes ADD COLUMN mark TEXT",
    "ALTER TABLE pushes ADD COLUMN bytes INT", // null for those of 0.2.0, which go only by their number
    "ALTER TABLE pushes ADD COLUMN run INT",
    ("UPDATE pushes SET run = NOT EXISTS (SELECT 1 FROM steps WHERE push = id AND CASE WHEN "
     "json_valid(CAST(step AS TEXT)) THEN json_extract(CAST(step AS TEXT), '$.action') "
     "NOT IN ('call', 'suspend', 'resume') ELSE 1 END)"),
};

// Of a row of `pushes`.
const QString owesCleanUp =
    "EXISTS (SELECT 1 FROM clean_ups c WHERE c.push = pushes.id AND (SELECT state FROM outcomes WHERE "
    "push = c.push AND position = c.opener) IN ('done', 'unknown', 'running') AND (SELECT state FROM "
    "outcomes "
    "WHERE push = c.push AND position = c.position) IS NOT 'done')";

// What a push is about to do must survive a power cut too, or a suspended task could be forgotten.
const QString writeThrough = QStringLiteral("PRAGMA synchronous = FULL");

bool definesNothing(const PlannedStep& step)
{
    return step.action == Action::Call || step.action == Action::Suspend || step.action == Action::Resume;
}

} // namespace

QString PushSummary::description() const
{
    return (undoes > 0 ? QString("undo of %1: ").arg(undoes) : QString()) + result +
           (undone ? ", since undone" : "");
}

bool RecordedPush::changedDefinitions() const
{
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        if (mayHaveRun(outcomes[index].state) && !definesNothing(plan.steps[index])) {
            return true;
        }
    }
    return false;
}

Result<History> History::open(const QString& projectRoot)
{
    TRY_LET(
        store,
        LocalStore::open(
            "history.sqlite", historyLayout,
            {.loss =
                 "Earlier pushes cannot be undone. If one was cut off, check that its tasks are started."}));
    TRY(store->run(writeThrough));
    TRY_LET(checkout, Checkout::open(projectRoot));
    History history;
    history.m_store = std::move(store);
    history.m_project = checkout.key();
    return history;
}

Result<qint64> History::begin(const Plan& plan, const QString& connection)
{
    qint64 push = 0;
    const bool isRun = std::ranges::all_of(plan.steps, definesNothing);
    TRY(m_store->transaction([&]() -> Status {
        TRY_LET(inserted, m_store->run("INSERT INTO pushes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, 0, 0, ?)",
                                       {m_project, QDateTime::currentMSecsSinceEpoch(), connection,
                                        plan.madeFor.account, plan.madeFor.user, plan.madeFor.role,
                                        plan.partial ? -plan.undoes : plan.undoes, isRun}));
        push = inserted.lastInsertId().toLongLong();
        for (qsizetype index = 0; index < plan.steps.size(); ++index) {
            TRY(insertStep(push, index, plan.steps[index].withText()));
        }
        return forgetOldPushes(isRun);
    }));
    TRY(m_store->run(writeThrough)); // the file may have been replaced
    return push;
}

Status History::insertStep(qint64 push, qsizetype position, const Step& step)
{
    TRY(m_store->run("INSERT INTO steps VALUES (?, ?, ?)", {push, position, encodeOutline(step)}));
    TRY(m_store->run("INSERT INTO texts VALUES (?, ?, ?)", {push, position, encodeText(step)}));
    if (step.cleansUpAfter) {
        TRY(m_store->run("INSERT INTO clean_ups VALUES (?, ?, ?)", {push, position, *step.cleansUpAfter}));
    }
    return {};
}

// Runs are counted apart, or a few nights of loads would push out all that can be undone.
Status History::forgetOldPushes(bool runs)
{
    TRY_LET(rows, m_store->run("SELECT id, bytes, " + owesCleanUp +
                                   " FROM pushes WHERE project = ? AND "
                                   "result IS NOT NULL AND run = ? ORDER BY id DESC",
                               {m_project, runs}));
    QVariantList old;
    qint64 bytes = 0;
    for (int place = 2; rows.next(); ++place) { // the first is the one that has just begun
        bytes += rows.value(1).toLongLong();
        if ((place > pushesKept || (place > pushesAlwaysKept && bytes > bytesKept)) &&
            !rows.value(2).toBool()) {
            old.append(rows.value(0));
        }
    }
    for (const QVariant& id : old) {
        for (const QString table : {"steps", "texts", "clean_ups", "outcomes"}) {
            TRY(m_store->run("DELETE FROM " + table + " WHERE push = ?", {id}));
        }
        TRY(m_store->run("DELETE FROM pushes WHERE id = ?", {id}));
    }
    return {};
}

Status History::record(qint64 push, const QList<StepChange>& changes)
{
    return m_store->transaction([&]() -> Status {
        TRY_LET(begun, m_store->run("SELECT 1 FROM pushes WHERE id = ?", {push}));
        if (!begun.next()) {
            return fail("History was damaged during this push, so it stopped.", "Push again.");
        }
        begun.finish();
        for (const auto& [index, outcome] : changes) {
            TRY(m_store->run("REPLACE INTO outcomes VALUES (?, ?, ?, ?, ?)",
                             {push, index, stateName(outcome.state), outcome.message, outcome.mark}));
        }
        return {};
    });
}

Status History::end(qint64 push, const QList<Outcome>& outcomes)
{
    return m_store->transaction([&]() -> Status {
        TRY(m_store->run(
            "DELETE FROM texts WHERE push = ? AND position NOT IN (SELECT position FROM outcomes "
            "WHERE push = ? AND state NOT IN ('not run', 'refused') "
            "UNION SELECT position FROM clean_ups WHERE push = ?)",
            {push, push, push}));
        TRY(m_store->run("UPDATE pushes SET result = ?, complete = ?, bytes = "
                         "(SELECT total(length(step)) FROM steps WHERE push = id) + "
                         "(SELECT total(length(text)) FROM texts WHERE push = id) + "
                         "(SELECT total(length(message)) FROM outcomes WHERE push = id) WHERE id = ?",
                         {summarize(outcomes), allDone(outcomes), push}));
        return {};
    });
}

Result<QList<PushSummary>> History::list()
{
    TRY_LET(rows, m_store->run("SELECT id, started_at, connection, account, user, role, undoes, result, "
                               "complete, run, " +
                                   owesCleanUp + " FROM pushes WHERE project = ? ORDER BY id DESC",
                               {m_project}));
    QList<PushSummary> pushes;
    QSet<qint64> undone;
    while (rows.next()) {
        const bool ended = !rows.isNull(7);
        pushes.append(
            {.id = rows.value(0).toLongLong(),
             .startedAt = QDateTime::fromMSecsSinceEpoch(rows.value(1).toLongLong()),
             .connection = rows.value(2).toString(),
             .identity = {rows.value(3).toString(), rows.value(4).toString(), rows.value(5).toString()},
             .undoes = std::abs(rows.value(6).toLongLong()),
             .undone = undone.contains(rows.value(0).toLongLong()),
             .ended = ended,
             .result = ended ? rows.value(7).toString() : "unfinished",
             .complete = rows.value(8).toBool(),
             .isRun = rows.value(9).toBool(),
             .owes = rows.value(10).toBool()});
        // An undo that was itself undone no longer counts.
        if (pushes.last().complete && !pushes.last().undone) {
            undone.insert(rows.value(6).toLongLong());
        }
    }
    TRY(m_store->checkRead(rows));
    return pushes;
}

Result<RecordedPush> History::load(const PushSummary& summary)
{
    TRY_LET(rows, m_store->run("SELECT step, text, state, message, mark FROM steps LEFT JOIN texts USING "
                               "(push, position) LEFT JOIN outcomes USING (push, position) WHERE push = ? "
                               "ORDER BY position",
                               {summary.id}));
    RecordedPush push{summary, {.madeFor = summary.identity}};
    while (rows.next()) {
        auto step =
            decodeStep(rows.value(0).toByteArray(), rows.value(1).toByteArray(), push.outcomes.size());
        if (!step) {
            TRY(m_store->replaceFile());
            return fail(
                QString("The record of push %1 is damaged, so history was set aside.").arg(summary.id));
        }
        push.plan.addPlanned(std::move(*step));
        const StepState state = stateNamed(rows.value(2).toString());
        // A step still marked as running was cut off.
        push.outcomes.append({.state = state == StepState::Running ? StepState::Unknown : state,
                              .message = rows.value(3).toString(),
                              .mark = rows.value(4).toString()});
    }
    TRY(m_store->checkRead(rows));
    return push;
}

Result<QDateTime> History::lastChangeAfter(const QDateTime& since)
{
    TRY_LET(summaries, list());
    for (const PushSummary& summary : summaries) {
        if (summary.startedAt >= since && !summary.isRun && !summary.undone && summary.undoes == 0) {
            TRY_LET(push, load(summary));
            if (push.changedDefinitions()) {
                return summary.startedAt;
            }
        }
    }
    return QDateTime();
}

} // namespace snowdesk
