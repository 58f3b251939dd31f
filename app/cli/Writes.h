#pragma once

#include "app/cli/Invocation.h"
#include "core/plan/Outcome.h"

namespace snowdesk::cli {

struct Written {
    Plan plan;
    QList<Outcome> outcomes;
    Exit exit = Exit::Success; // WrongCall, with no outcomes, when production was not confirmed with --yes

    // The error of the first step that was not done.
    Status status() const;
};

// Makes the plan once earlier pushes have been recovered, and writes it, with progress and findings on
// stderr.
Result<Written> carryOut(Invocation& call, const Project& project,
                         const std::function<Result<Plan>()>& makePlan);

// The same, and prints each step's outcome.
Result<Exit> carryOutAndPrint(Invocation& call, const Project& project,
                              const std::function<Result<Plan>()>& makePlan);

} // namespace snowdesk::cli
