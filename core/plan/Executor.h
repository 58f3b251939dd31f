#pragma once

#include "core/plan/Outcome.h"

namespace snowdesk {

struct PushOptions {
    bool overwriteDrift = false;
    std::stop_token stop;

    // Told, on the calling thread, before steps start and after they end. If it fails, no new step starts.
    std::function<Status(const QList<StepChange>&)> observe;
};

// Runs independent steps at once, and returns each step's outcome. After a failure or a stop request,
// only clean-up steps start.
QList<Outcome> execute(const Plan& plan, Connection& connection, const PushOptions& options);

} // namespace snowdesk
