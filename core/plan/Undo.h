#pragma once

#include "core/plan/Plan.h"

namespace snowdesk {

// The plan that restores what a push replaced, from the definitions that history kept. Its diagnostics name
// what it cannot undo. A `push` of 0 means the latest one through this connection that is not
// undone yet.
Result<Plan> planUndo(const QString& projectRoot, qint64 push, Connection& connection,
                      const std::stop_token& stop = {});

} // namespace snowdesk
