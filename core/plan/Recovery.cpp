#include "core/plan/Recovery.h"

#include "core/account/AccountErrors.h"
#include "core/plan/CleanUp.h"
#include "core/plan/History.h"
#include "core/plan/PushLock.h"

namespace snowdesk {
namespace {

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

Result<QList<RecordedPush>> unfinishedIn(History& history, const Identity& identity)
{
    TRY_LET(summaries, history.list());
    QList<RecordedPush> found;
    for (const PushSummary& summary : summaries) {
        if (!summary.complete && summary.identity.account == identity.account) {
            TRY_LET(push, history.load(summary));
            if (!summary.ended || !owedCleanUps(push).isEmpty()) {
                found.prepend(std::move(push));
            }
        }
    }
    return found;
}

Diagnostic interruption(const RecordedPush& push, const QString& hint)
{
    return {"interrupted-push", Severity::Warning,
            QString("The push of %1 did not finish: %2.")
                .arg(push.summary.startedAt.toString("d MMM, HH:mm"), summarize(push.outcomes)),
            hint};
}

// An unknown step counts as done if the object shows it, and as not run if the object is as it was.
Result<QList<StepChange>> settleUnknown(const RecordedPush& push, Connection& connection)
{
    QList<StepChange> settled;
    for (qsizetype index = 0; index < push.outcomes.size(); ++index) {
        const Step step =
            push.outcomes[index].state == StepState::Unknown ? push.plan.steps[index].withText() : Step();
        if (step.probe) {
            const auto live = step.probe->read(connection, {});
            // An object that the account refuses to show stays unknown, and must not hold up the clean-ups.
            if (!live && (isUnanswered(live.error()) || isExpired(live.error()))) {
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
                                  Connection& connection)
{
    const Step step = push.plan.steps[index].withText();
    const PushSummary& owing = push.summary;
    const QList<StepChange> needless = {{index, {StepState::Done, "It was no longer needed."}}};
    TRY_LET(overruled, suspendedOrResumedSince(owing, step.object, history));
    if (overruled) {
        return needless;
    }
    if (step.probe) {
        // To another role, an object that is hidden looks like one that is gone.
        const auto live = step.probe->read(connection, {});
        if (live && (*live == step.after || (!*live && connection.identity().role == owing.identity.role))) {
            return needless;
        }
    }
    return runCleanUp(push.plan.steps, index, stepsInside(push.plan.steps[index], push.outcomes), connection);
}

Result<Diagnostics> recoverOne(RecordedPush push, History& history, Connection& connection)
{
    const auto note = [&](const QList<StepChange>& changes) {
        for (const auto& [index, outcome] : changes) {
            push.outcomes[index] = outcome;
        }
        return history.record(push.summary.id, changes);
    };
    TRY_LET(settled, settleUnknown(push, connection));
    TRY(note(settled));

    Diagnostics findings{interruption(push, "Whatever remains is in the plan.")};
    for (const qsizetype index : owedCleanUps(push)) {
        const Step step = push.plan.steps[index].withText();
        TRY_LET(changes, runOwed(push, index, history, connection));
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

Result<Diagnostics> recoverPushes(const QString& projectRoot, Connection& connection)
{
    if (connection.profile().flag("read_only")) {
        return unfinishedPushes(projectRoot, connection.identity());
    }
    TRY_LET(history, History::open(projectRoot));
    // A push that holds the lock is unfinished because it is still running.
    const auto lock = lockPushes(projectRoot);
    TRY_LET(unfinished, lock ? unfinishedIn(history, connection.identity()) : QList<RecordedPush>());
    Diagnostics findings;
    for (const RecordedPush& push : unfinished) {
        TRY_LET(found, recoverOne(push, history, connection));
        findings += found;
    }
    return findings;
}

Result<Diagnostics> unfinishedPushes(const QString& projectRoot, const Identity& identity)
{
    TRY_LET(history, History::open(projectRoot));
    TRY_LET(unfinished, unfinishedIn(history, identity));
    Diagnostics findings;
    for (const RecordedPush& push : unfinished) {
        QStringList owed;
        for (const qsizetype index : owedCleanUps(push)) {
            owed.append(push.plan.steps[index].withText().sql);
        }
        const QStringList hints = {push.summary.ended ? "" : "It may still be running.",
                                   owed.isEmpty() ? QString()
                                                  : "The next push first runs: " + owed.join("; ") + '.'};
        findings.append(interruption(push, hints.join(' ').trimmed()));
    }
    return findings;
}

} // namespace snowdesk
