#pragma once

#include "core/account/Catalog.h"
#include "core/checkout/Origin.h"
#include "core/plan/Plan.h"
#include "core/warehouse/generation/LiveProcedures.h"

namespace snowdesk {

// Creates or replaces each generated procedure that differs from the live one. The other procedures that
// came from this project become the plan's orphans.
Result<Plan> planProcedures(const std::shared_ptr<const WantedProcedures>& wanted, const Catalog& catalog,
                            const LiveProcedures& live, const Origin& origin, const std::stop_token& stop);

} // namespace snowdesk
