#include "core/plan/Outcome.h"

#include "core/base/Text.h"

#include <algorithm>

namespace snowdesk {

namespace {

const QStringList stateNames = {"not run", "running", "done", "failed", "refused", "unknown"};

} // namespace

QString stateName(StepState state)
{
    return stateNames.at(int(state));
}

StepState stateNamed(const QString& name)
{
    return StepState(std::max<qsizetype>(stateNames.indexOf(name), 0));
}

QString summarize(const QList<Outcome>& outcomes)
{
    using enum StepState;
    QStringList parts;
    for (const StepState state : {Done, Running, Failed, Refused, Unknown, NotRun}) {
        if (const qsizetype count = std::ranges::count(outcomes, state, &Outcome::state); count > 0) {
            parts.append(grouped(count) + ' ' + stateName(state));
        }
    }
    return parts.join(", ");
}

bool allDone(const QList<Outcome>& outcomes)
{
    return std::ranges::count(outcomes, StepState::Done, &Outcome::state) == outcomes.size();
}

} // namespace snowdesk
