#pragma once

#include "core/plan/Outcome.h"

namespace snowdesk {

// The steps between a clean-up and the step that it cleans up after, which may have taken effect.
QList<qsizetype> stepsInside(const PlannedStep& cleanUp, const QList<Outcome>& outcomes);

// Runs the clean-up at `index`. If the account refuses it, the steps `inside` are the likely cause, as when a
// task's owner cannot use its new warehouse: they are undone, and count as failed, and it runs once more.
// The last change is the clean-up's own. A stop request reaches it late: see DelayedStop.
QList<StepChange> runCleanUp(const QList<PlannedStep>& steps, qsizetype index, const QList<qsizetype>& inside,
                             Connection& connection, const std::stop_token& stop);

} // namespace snowdesk
