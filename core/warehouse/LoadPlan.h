#pragma once

#include "core/plan/Plan.h"
#include "core/warehouse/Generation.h"
#include "core/warehouse/LiveProcedures.h"

namespace snowdesk {

// Creates or replaces each generated procedure that differs from the live one. The other sealed procedures
// in `live` become the plan's orphans.
Result<Plan> planProcedures(const ProjectFile& project, const Environment& environment,
                            const QList<ObjectRow>& rows, const LiveProcedures& live,
                            const QList<Warehouse>& warehouses, const std::stop_token& stop);

} // namespace snowdesk
