#pragma once

#include "core/plan/Executor.h"

namespace snowdesk {

// Executes a reviewed plan and records it in the project's history. Fails, having sent nothing, when the
// plan was made for another account or role, or another push from the project is under way.
Result<QList<Outcome>> push(const QString& projectRoot, const Plan& plan, Connection& connection,
                            const PushOptions& options);

} // namespace snowdesk
