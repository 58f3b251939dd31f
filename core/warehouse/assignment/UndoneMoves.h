#pragma once

#include "core/plan/Plan.h"

namespace snowdesk {

// A task that was moved while its graph was suspended may belong to a started one now. Gives the undo with
// each move between a suspend and a resume of the root that it has today.
Result<Plan> withStartedRootsSuspended(Plan undo, Connection& connection, const std::stop_token& stop);

} // namespace snowdesk
