#include "core/plan/Recovery.h"

#include "core/account/AccountErrors.h"
#include "core/plan/CleanUp.h"
#include "core/plan/DelayedStop.h"
#include "core/plan/History.h"
#include "core/plan/PushLock.h"
#include "core/plan/Suspension.h"

namespace snowdesk {
namespace {

const QString leftSuspended =
    QStringLiteral("It was suspended again after that push, so it is left suspended.");

QList<qsizetype> owedCleanUps(const RecordedPush& push)
{
    QList<qsizetype> owed;
    for (qsizetype index = 0; index < push.outcomes.size(); ++index) {
        const auto& trigger = push.plan.steps[index].cleansUpAfter;
        if (trigger && mayHaveRun(push.outcomes[*trigger].state) &&
            push.outcomes[index].state != StepState::Done) {
            owed.append(index);
        }
    }
    return owed;
}

// Environments can share an account, and the connection is what says which is production.
enum class Through { ThisConnection, Others };

Result<QList<RecordedPush>> unfinishedIn(History& history, const Connection& connection, Through through)
{
    const auto read = [&]() -> Result<QList<RecordedPush>> {
        TRY_LET(summaries, history.list());
        QList<RecordedPush> found;
        for (const PushSummary& summary : summaries) {
            const bool own = summary.connection == connection.profile().name;
            if (summary.identity.account == connection.identity().account &&
                own == (through == Through::ThisConnection) && (summary.owes || (own && !summary.ended))) {
                TRY_LET(push, history.load(summary));
                found.prepend(std::move(push));
            }
        }
        return found;
    };
    auto found = read();
    return found ? found : read(); // the first reading sets a damaged file aside
}

QStringList owedStatements(const RecordedPush& push)
{
    QStringList owed;
    for (const qsizetype index : owedCleanUps(push)) {
        owed.append(push.plan.steps[index].withText().sql);
    }
    return owed;
}

Result<Diagnostics> owedThroughOthers(History& history, Connection& connection, const std::stop_token& stop)
{
    TRY_LET(others, unfinishedIn(history, connection, Through::Others));
    Diagnostics findings;
    for (const RecordedPush& push : others) {
        for (const qsizetype index : owedCleanUps(push)) {
            const Step step = push.plan.steps[index].withText();
            if (!step.probe || step.probe->read(connection, stop).value_or(step.before) == step.before) {
                findings.append({"owed-elsewhere",
                                 Severity::Warning,
                                 QString("A push through the connection %1 still owes: %2.")
                                     .arg(push.summary.connection, step.sql),
                                 "Push, or sign in from the window, with that connection.",
                                 {},
                                 step.object});
            }
        }
    }
    return findings;
}

Diagnostic interruption(const RecordedPush& push, const QString& hint)
{
    return {"interrupted-push", Severity::Warning,
            QString("The push of %1 did not finish: %2.")
                .arg(push.summary.startedAt.toString("d MMM, HH:mm"), summarize(push.outcomes)),
            hint};
}

// An unknown step counts as done if the object shows it, and as not run if the object is as it was.
Result<QList<StepChange>> settleUnknown(const RecordedPush& push, Connection& connection,
                                        const std::stop_token& stop)
{
    QList<StepChange> settled;
    for (qsizetype index = 0; index < push.outcomes.size(); ++index) {
        const Step step =
            push.outcomes[index].state == StepState::Unknown ? push.plan.steps[index].withText() : Step();
        if (step.probe) {
            const auto live = step.probe->read(connection, stop);
            // An object that the account refuses to show stays unknown, and must not hold up the clean-ups.
            if (!live && !isRefusal(live.error())) {
                return fail(live.error());
            }
            if (live && (*live == step.after || *live == step.before)) {
                settled.append({index, {*live == step.after ? StepState::Done : StepState::NotRun}});
            }
        }
    }
    return settled;
}

// Whether the user has since suspended or resumed the object themselves.
Result<bool> suspendedOrResumedSince(const PushSummary& owing, const QString& object, History& history)
{
    TRY_LET(summaries, history.list());
    for (const PushSummary& summary : summaries) {
        if (summary.id > owing.id && summary.identity.account == owing.identity.account) {
            TRY_LET(later, history.load(summary));
            for (qsizetype index = 0; index < later.outcomes.size(); ++index) {
                const PlannedStep& step = later.plan.steps[index];
                if (step.object == object && later.outcomes[index].state == StepState::Done &&
                    (step.action == Action::Suspend || step.action == Action::Resume)) {
                    return true;
                }
            }
        }
    }
    return false;
}

Result<QList<StepChange>> runOwed(const RecordedPush& push, qsizetype index, History& history,
                                  Connection& connection, const std::stop_token& stop)
{
    const Step step = push.plan.steps[index].withText();
    const PushSummary& owing = push.summary;
    const QList<StepChange> needless = {{index, {StepState::Done, "It was no longer needed."}}};
    TRY_LET(overruled, suspendedOrResumedSince(owing, step.object, history));
    if (overruled) {
        return needless;
    }
    const auto stillOwed = [&](const Error& error) {
        return QList<StepChange>{{index, {StepState::Failed, error.text()}}};
    };
    const DelayedStop patience(stop);
    const auto live = step.probe ? step.probe->read(connection, patience.token()) : Result<Definition>();
    if (!live) {
        return stillOwed(live.error());
    }
    // To another role, an object that is hidden looks like one that is gone.
    if (step.probe &&
        (*live == step.after || (!*live && connection.identity().role == owing.identity.role))) {
        return needless;
    }
    if (const qsizetype opener = *step.cleansUpAfter; *live) {
        const auto again = suspendedAgain(push.plan.steps[opener].withText(), push.outcomes[opener].mark,
                                          owing.startedAt, connection, patience.token());
        if (again.value_or(true)) {
            return again ? QList<StepChange>{{index, {StepState::Done, leftSuspended}}}
                         : stillOwed(again.error());
        }
    }
    return runCleanUp(push.plan.steps, index, stepsInside(push.plan.steps[index], push.outcomes), connection,
                      stop);
}

Result<Diagnostics> recoverOne(RecordedPush push, History& history, Connection& connection,
                               const std::stop_token& stop)
{
    const auto note = [&](const QList<StepChange>& changes) {
        for (const auto& [index, outcome] : changes) {
            push.outcomes[index] = outcome;
        }
        return history.record(push.summary.id, changes);
    };
    TRY_LET(settled, settleUnknown(push, connection, DelayedStop(stop).token()));
    TRY(note(settled));

    Diagnostics findings{interruption(push, "Whatever remains is in the plan.")};
    for (const qsizetype index : owedCleanUps(push)) {
        const Step step = push.plan.steps[index].withText();
        TRY_LET(changes, runOwed(push, index, history, connection, stop));
        TRY(note(changes));
        const Outcome outcome = changes.takeLast().outcome;
        for (const StepChange& undone : std::as_const(changes)) {
            const QString& object = push.plan.steps[undone.index].object;
            findings.append(
                {putBackCode, Severity::Warning, object + ": " + undone.outcome.message, {}, {}, object});
        }
        if (outcome.state != StepState::Done) {
            findings.append({"clean-up-failed",
                             Severity::Error,
                             "This is still owed: " + step.sql + '.',
                             outcome.message,
                             {},
                             step.object});
        } else if (outcome.message == leftSuspended) {
            findings.append({"left-suspended",
                             Severity::Warning,
                             step.object + ": " + leftSuspended,
                             "If it should run: " + step.sql + '.',
                             {},
                             step.object});
        } else if (outcome.message.isEmpty()) {
            findings.append({cleanedUpCode,
                             Severity::Note,
                             "Ran what it still owed: " + step.sql + '.',
                             {},
                             {},
                             step.object});
        }
    }
    TRY(history.end(push.summary.id, push.outcomes));
    return findings;
}

} // namespace

Result<Diagnostics> recoverPushes(const QString& projectRoot, Connection& connection,
                                  const std::stop_token& stop)
{
    if (connection.profile().flag("read_only")) {
        return unfinishedPushes(projectRoot, connection, stop);
    }
    TRY_LET(history, History::open(projectRoot));
    // A push that holds the lock is unfinished because it is still running.
    const auto lock = lockPushes(projectRoot);
    if (!lock) {
        return Diagnostics();
    }
    TRY_LET(unfinished, unfinishedIn(history, connection, Through::ThisConnection));
    Diagnostics findings;
    for (const RecordedPush& push : unfinished) {
        TRY_LET(found, recoverOne(push, history, connection, stop));
        findings += found;
    }
    TRY_LET(elsewhere, owedThroughOthers(history, connection, stop));
    return Diagnostics(findings + elsewhere);
}

Result<Diagnostics> unfinishedPushes(const QString& projectRoot, Connection& connection,
                                     const std::stop_token& stop)
{
    TRY_LET(history, History::open(projectRoot));
    TRY_LET(unfinished, unfinishedIn(history, connection, Through::ThisConnection));
    Diagnostics findings;
    for (const RecordedPush& push : unfinished) {
        const QStringList owed = owedStatements(push);
        const QStringList hints = {push.summary.ended ? "" : "It may still be running.",
                                   owed.isEmpty() ? QString()
                                                  : "The next push first runs: " + owed.join("; ") + '.'};
        findings.append(interruption(push, hints.join(' ').trimmed()));
    }
    TRY_LET(elsewhere, owedThroughOthers(history, connection, stop));
    return Diagnostics(findings + elsewhere);
}

QString stoppingNotice(const QString& projectRoot, const Connection& connection)
{
    QStringList owed;
    if (auto history = History::open(projectRoot)) {
        for (const RecordedPush& push :
             unfinishedIn(*history, connection, Through::ThisConnection).value_or(QList<RecordedPush>())) {
            owed += owedStatements(push);
        }
    }
    if (owed.isEmpty()) {
        return "Stopping. Nothing new starts.";
    }
    return QString("Stopping. Snowdesk waits up to %1 seconds for: %2. What has not run by then stays owed, "
                   "and the next push runs it first.")
        .arg(DelayedStop::delay.count())
        .arg(owed.join("; "));
}

} // namespace snowdesk
