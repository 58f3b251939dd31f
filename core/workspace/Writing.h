#pragma once

#include "core/plan/Executor.h"
#include "core/workspace/Destination.h"

namespace snowdesk {

// What the window or the command line wants written.
struct WriteRequest {
    // Called once earlier pushes that were cut off have been finished, with what was found of them.
    std::function<Result<Plan>(const Diagnostics& recovered)> plan;
    // The user's answer. Without it, a plan that holds a risk to production is not sent.
    bool productionConfirmed = false;
    PushOptions options;
};

// The one way to change an account: recovers, checks the destination, pushes, and records it in history.
Result<QList<Outcome>> writeToAccount(const Project& project, Connection& connection,
                                      const WriteRequest& request);

// For a request whose plan was made, and reviewed, before any recovery.
Result<Plan> unlessOvertaken(const Plan& reviewed, const Diagnostics& recovered);

} // namespace snowdesk
