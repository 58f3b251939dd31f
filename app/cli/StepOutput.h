#pragma once

#include "app/cli/Invocation.h"
#include "core/base/Json.h"
#include "core/plan/Outcome.h"

namespace snowdesk::cli {

// With each step's outcome, where `outcomes` has one.
Json stepsJson(const QList<PlannedStep>& steps, const QList<Outcome>& outcomes = {});

void printPlan(const Invocation& call, const Plan& plan);
void printOutcomes(const Invocation& call, const Plan& plan, const QList<Outcome>& outcomes);

} // namespace snowdesk::cli
