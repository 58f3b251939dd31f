#pragma once

#include "core/warehouse/generation/LiveProcedures.h"
#include "core/warehouse/lineage/HeldVersions.h"

namespace snowdesk {

// Works out, for each live procedure that Snowdesk made, whether it came from a version of the project that
// the checkout has held, and sets its `ours` and `pushedElsewhere`.
Status traceProcedures(LiveProcedures& live, const WantedProcedures& wanted, const Catalog& catalog,
                       HeldVersions& versions, const std::stop_token& stop);

} // namespace snowdesk
