#include "core/plan/StepRunner.h"

#include "core/account/AccountErrors.h"
#include "core/plan/DelayedStop.h"
#include "core/plan/Suspension.h"

#include <QRegularExpression>

namespace snowdesk {

// The only way from the product to a connection's writes.
class StepSender {
public:
    static Result<ResultSet> send(const Step& step, Connection& connection, const std::stop_token& stop)
    {
        return step.runsLoad ? connection.runLoad(step.sql, stop) : connection.write(step.sql, stop);
    }
};

namespace {

Outcome notSent(const Error& error)
{
    return {isCancelled(error) ? StepState::NotRun : StepState::Failed, error.text()};
}

Outcome changedSinceReview(const Definition& theirs)
{
    return {StepState::Refused, "Someone changed this after the plan was made. Review the new plan.", theirs};
}

// A write that got no answer is never sent again blindly. The object itself shows whether it took effect.
Outcome settle(const Step& step, Connection& connection, const Error& error, const std::stop_token& stop)
{
    if (step.probe) {
        const auto live = step.probe->read(connection, DelayedStop(stop).token());
        if (live && *live == step.after) {
            return {StepState::Done};
        }
        const bool goesAgain = step.cleansUpAfter || endedWithItsSession(error);
        if (live && *live == step.before && goesAgain && StepSender::send(step, connection, stop)) {
            return {StepState::Done};
        }
    }
    return {.state = StepState::Unknown,
            .message = error.text() + (step.runsLoad ? " It may have loaded rows: verify to see."
                                                     : " It may still take effect: plan again to see."),
            .trace = error.trace};
}

std::optional<Outcome> reasonNotToSend(const Step& step, Connection& connection, bool overwriteDrift,
                                       const std::stop_token& stop)
{
    if (!step.drift.isEmpty() && !overwriteDrift) {
        return Outcome{StepState::Refused, step.drift,
                       step.drift.startsWith(heldBackBy) ? Definition() : step.before};
    }
    // Creating needs no look first: the account itself refuses to create what exists.
    // Nothing may hold up a clean-up.
    if (step.probe && step.before && !step.cleansUpAfter) {
        const auto live = step.probe->read(connection, stop);
        if (!live) {
            return notSent(live.error());
        }
        if (*live != step.before) {
            return changedSinceReview(*live);
        }
    }
    if (step.stillAsPlanned) {
        const Result<bool> same = step.stillAsPlanned(connection, stop);
        if (!same.value_or(false)) {
            return same ? changedSinceReview({}) : notSent(same.error());
        }
    }
    if (const Status prepared = step.prepare ? step.prepare() : Status(); !prepared) {
        return notSent(prepared.error());
    }
    if (stop.stop_requested()) {
        return notSent(cancelled());
    }
    return std::nullopt;
}

Status checkReply(const Step& step, const ResultSet& reply)
{
    if (step.verify) {
        return step.verify(reply);
    }
    if (!step.goodReply.isEmpty() && !reply.firstValue().contains(QRegularExpression(step.goodReply))) {
        return fail("The answer was " + reply.firstValue().simplified().left(400));
    }
    return {};
}

Outcome doneUnlessOvertaken(const Step& step, Connection& connection, const std::stop_token& stop)
{
    const Result<bool> same = step.guardsAfterwards ? step.stillAsPlanned(connection, stop) : true;
    if (!same) {
        return {StepState::Unknown, "It ran, but could not be checked: " + same.error().text()};
    }
    return *same ? Outcome{StepState::Done}
                 : Outcome{StepState::Unknown, "Someone else pushed while this ran, so what is live may be "
                                               "theirs. Review the new plan."};
}

Outcome sendAndSettle(const Step& step, Connection& connection, bool overwriteDrift,
                      const std::stop_token& stop)
{
    if (const std::optional<Outcome> heldBack = reasonNotToSend(step, connection, overwriteDrift, stop)) {
        return *heldBack;
    }
    const auto result = StepSender::send(step, connection, stop);
    if (result) {
        const Status verified = checkReply(step, *result);
        return verified ? doneUnlessOvertaken(step, connection, stop)
                        : Outcome{StepState::Failed, verified.error().text()};
    }
    if (isCancelledUnsent(result.error())) {
        return notSent(result.error());
    }
    if (isUnanswered(result.error()) || isCancelled(result.error())) {
        return settle(step, connection, result.error(), stop);
    }
    if (alreadyExists(result.error()) && step.probe) {
        return changedSinceReview(step.probe->read(connection, stop).value_or(Definition()));
    }
    const bool notPushed = step.runsLoad && isUnknownRoutine(result.error());
    return {.state = StepState::Failed,
            .message = result.error().text() + (notPushed ? " It has to be pushed before it can run." : ""),
            .trace = result.error().trace};
}

} // namespace

Outcome runStep(const Step& step, Connection& connection, bool overwriteDrift, const std::stop_token& stop)
{
    Outcome outcome = sendAndSettle(step, connection, overwriteDrift, stop);
    if (outcome.state == StepState::Done && step.action == Action::Suspend) {
        outcome.mark = suspensionMark(step, connection, DelayedStop(stop).token()).value_or(QString());
    }
    return outcome;
}

} // namespace snowdesk
