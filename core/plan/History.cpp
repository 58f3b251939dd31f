#include "core/plan/History.h"

#include "core/account/LocalStore.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/checkout/Checkout.h"

#include <QSet>

namespace snowdesk {
namespace {

// A negative `undoes` means that only a part of that push was undone.
const QStringList historyLayout = {
    "CREATE TABLE pushes (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT, started_at INT, connection "
    "TEXT, account TEXT, "
    "user TEXT, role TEXT, undoes INT, result TEXT, complete INT)",
    "CREATE TABLE steps (push INT, position INT, step BLOB, PRIMARY KEY (push, position))",
    // Apart from the steps, so that noting an outcome does not rewrite a long statement.
    "CREATE TABLE outcomes (push INT, position INT, state TEXT, message TEXT, PRIMARY KEY (push, position))",
};

QByteArray encodeStep(const Step& step)
{
    Json json = {{"object", step.object},
                 {"action", actionName(step.action)},
                 {"risk", riskName(step.risk)},
                 {"reason", step.reason},
                 {"sql", step.sql},
                 {"undoSql", step.undoSql},
                 {"needs", step.needs}};
    for (const auto& [key, side] : {std::pair("before", step.before), std::pair("after", step.after)}) {
        if (side) {
            json[key] = *side;
        }
    }
    if (step.cleansUpAfter) {
        json["cleansUpAfter"] = *step.cleansUpAfter;
    }
    for (const auto& [key, text] :
         {std::pair("goodReply", step.goodReply), std::pair("undoAdvice", step.undoAdvice)}) {
        if (!text.isEmpty()) {
            json[key] = text;
        }
    }
    if (step.probe) {
        json["probe"] = {
            {"sql", step.probe->sql}, {"row", step.probe->row}, {"fields", step.probe->fields.join('\n')}};
    }
    return toBytes(json);
}

Result<Step> decodeStep(const QByteArray& bytes)
{
    TRY_LET(json, parseJson(bytes, "history.sqlite"));
    const auto side = [&](const char* key) { return json.contains(key) ? textAt(json, key) : Definition(); };
    Step step{.object = textAt(json, "object"),
              .action = actionNamed(textAt(json, "action")),
              .risk = riskNamed(textAt(json, "risk")),
              .reason = textAt(json, "reason"),
              .sql = textAt(json, "sql"),
              .undoSql = textAt(json, "undoSql"),
              .undoAdvice = textAt(json, "undoAdvice"),
              .before = side("before"),
              .after = side("after"),
              .goodReply = textAt(json, "goodReply")};
    // Version 0.2.0 stored no advice.
    if (step.undoAdvice.isEmpty() && (step.action == Action::Upload || step.action == Action::Upgrade)) {
        step.undoAdvice = "Restore the project's files and push again.";
    }
    for (const Json& needed : json["needs"]) {
        step.needs.append(needed.get<qsizetype>());
    }
    if (json.contains("cleansUpAfter")) {
        step.cleansUpAfter = json["cleansUpAfter"].get<qsizetype>();
    }
    if (const Json& probe = json["probe"]; probe.is_object()) {
        step.probe = {textAt(probe, "sql"), textAt(probe, "row"), textAt(probe, "fields").split('\n')};
    }
    return step;
}

} // namespace

QString PushSummary::description() const
{
    return (undoes > 0 ? QString("undo of %1: ").arg(undoes) : QString()) + result +
           (undone ? ", since undone" : "");
}

bool RecordedPush::changedDefinitions() const
{
    static const QList<Action> definingNothing = {Action::Call, Action::Suspend, Action::Resume};
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        if (mayHaveRun(outcomes[index].state) && !definingNothing.contains(plan.steps[index].action)) {
            return true;
        }
    }
    return false;
}

Result<History> History::open(const QString& projectRoot)
{
    TRY_LET(store, LocalStore::open("history.sqlite", historyLayout));
    // What a push is about to do must survive a power cut too, or a suspended task could be forgotten.
    TRY(store->run("PRAGMA synchronous = FULL"));
    TRY_LET(checkout, Checkout::open(projectRoot));
    History history;
    history.m_store = std::move(store);
    history.m_project = checkout.key();
    return history;
}

Result<qint64> History::begin(const Plan& plan, const QString& connection)
{
    qint64 push = 0;
    TRY(m_store->transaction([&]() -> Status {
        TRY_LET(inserted, m_store->run("INSERT INTO pushes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, 0)",
                                       {m_project, QDateTime::currentMSecsSinceEpoch(), connection,
                                        plan.madeFor.account, plan.madeFor.user, plan.madeFor.role,
                                        plan.partial ? -plan.undoes : plan.undoes}));
        push = inserted.lastInsertId().toLongLong();
        for (qsizetype index = 0; index < plan.steps.size(); ++index) {
            TRY(m_store->run("INSERT INTO steps VALUES (?, ?, ?)",
                             {push, index, encodeStep(plan.steps[index].withText())}));
        }
        return forgetOldPushes(plan.steps.value(0).action == Action::Call);
    }));
    return push;
}

// Runs are counted apart, or a few nights of loads would push out all that can be undone.
Status History::forgetOldPushes(bool runs)
{
    TRY_LET(old, m_store->run("SELECT id FROM pushes JOIN steps ON push = id AND position = 0 "
                              "WHERE project = ? AND result IS NOT NULL "
                              "AND (json_extract(CAST(step AS TEXT), '$.action') = 'call') = ? "
                              "ORDER BY id DESC LIMIT -1 OFFSET ?",
                              {m_project, runs, pushesKept - 1}));
    QVariantList ids;
    while (old.next()) {
        ids.append(old.value(0));
    }
    for (const QVariant& id : ids) {
        for (const char* deletion :
             {"DELETE FROM steps WHERE push = ?", "DELETE FROM outcomes WHERE push = ?",
              "DELETE FROM pushes WHERE id = ?"}) {
            TRY(m_store->run(deletion, {id}));
        }
    }
    return {};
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

Status History::end(qint64 push, const QList<Outcome>& outcomes)
{
    TRY(m_store->run("UPDATE pushes SET result = ?, complete = ? WHERE id = ?",
                     {summarize(outcomes), allDone(outcomes), push}));
    return {};
}

Result<QList<PushSummary>> History::list()
{
    TRY_LET(rows, m_store->run("SELECT id, started_at, connection, account, user, role, undoes, result, "
                               "complete FROM pushes WHERE project = ? ORDER BY id DESC",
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
             .complete = rows.value(8).toBool()});
        // An undo that was itself undone no longer counts.
        if (pushes.last().complete && !pushes.last().undone) {
            undone.insert(rows.value(6).toLongLong());
        }
    }
    return pushes;
}

Result<RecordedPush> History::load(const PushSummary& summary)
{
    TRY_LET(rows,
            m_store->run("SELECT step, state, message FROM steps LEFT JOIN outcomes USING (push, position) "
                         "WHERE push = ? ORDER BY position",
                         {summary.id}));
    RecordedPush push{summary, {.madeFor = summary.identity}};
    while (rows.next()) {
        const QByteArray encoded = rows.value(0).toByteArray();
        TRY_LET(step, decodeStep(encoded));
        // Uncompressed, a push of 100,000 procedures would take 550 MB.
        push.plan.addPlanned(
            {.object = step.object,
             .action = step.action,
             .risk = step.risk,
             .reason = step.reason,
             .needs = step.needs,
             .cleansUpAfter = step.cleansUpAfter,
             .makeText = [text = compressed(encoded)] { return decodeStep(qUncompress(text)).value(); }});
        const StepState state = stateNamed(rows.value(1).toString());
        // A step still marked as running was cut off.
        push.outcomes.append(
            {state == StepState::Running ? StepState::Unknown : state, rows.value(2).toString()});
    }
    return push;
}

} // namespace snowdesk
