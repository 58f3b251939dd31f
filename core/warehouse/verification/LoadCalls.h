#pragma once

#include "core/plan/Plan.h"
#include "core/warehouse/generation/WantedProcedures.h"

namespace snowdesk {

// Calls the procedure of each of `rows`. Fails unless the account has each as the project generates it.
Result<Plan> planLoadCalls(const WantedProcedures& wanted, const QList<ObjectRow>& rows,
                           Connection& connection, const std::stop_token& stop = {});

} // namespace snowdesk
