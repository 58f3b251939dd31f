#include "core/plan/CleanUp.h"

#include "core/base/Parallel.h"
#include "core/plan/DelayedStop.h"
#include "core/plan/StepRunner.h"

namespace snowdesk {
namespace {

// The probe keeps this from overwriting what someone else has changed since.
bool putBack(const Step& step, Connection& connection, const std::stop_token& stop)
{
    const Step reverse{.sql = step.undoSql, .before = step.after, .after = step.before, .probe = step.probe};
    return step.probe && !step.undoSql.isEmpty() &&
           runStep(reverse, connection, false, stop).state == StepState::Done;
}

} // namespace

QList<qsizetype> stepsInside(const PlannedStep& cleanUp, const QList<Outcome>& outcomes)
{
    QList<qsizetype> inside = cleanUp.needs;
    inside.removeIf([&](qsizetype index) {
        return index == cleanUp.cleansUpAfter || !mayHaveRun(outcomes[index].state);
    });
    return inside;
}

QList<StepChange> runCleanUp(const QList<PlannedStep>& steps, qsizetype index, const QList<qsizetype>& inside,
                             Connection& connection, const std::stop_token& stop)
{
    const DelayedStop patience(stop);
    const Step cleanUp = steps[index].withText();
    const Outcome first = runStep(cleanUp, connection, false, patience.token());
    if (first.state != StepState::Failed) {
        return {{index, first}};
    }
    const auto undone = mapParallel(inside, connection.width(), [&](qsizetype step) -> Result<bool> {
        return putBack(steps[step].withText(), connection, patience.token());
    });
    const QString why = QString("It was put back, because the %1 of %2 was refused: %3")
                            .arg(actionName(cleanUp.action), cleanUp.object, first.message);
    QList<StepChange> changes;
    for (qsizetype position = 0; position < inside.size(); ++position) {
        if (undone->at(position)) {
            changes.append({inside[position], {StepState::Failed, why}});
        }
    }
    changes.append(
        {index, changes.isEmpty() ? first : runStep(cleanUp, connection, false, patience.token())});
    return changes;
}

} // namespace snowdesk
