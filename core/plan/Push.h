#pragma once

#include "core/plan/Executor.h"

namespace snowdesk {

// The part of writeToAccount that executes a plan and records it in the project's history. Fails, having sent
// nothing, when the plan was made for another account or role, or another push from the project is under way.
Result<QList<Outcome>> push(const QString& projectRoot, const Plan& plan, Connection& connection,
                            const PushOptions& options);

} // namespace snowdesk
