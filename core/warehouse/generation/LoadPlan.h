#pragma once

#include "core/plan/Plan.h"
#include "core/warehouse/generation/Generation.h"
#include "core/warehouse/generation/LiveProcedures.h"

namespace snowdesk {

// The procedures that a project generates.
struct WantedProcedures {
    ProjectFile project;
    Environment environment;
    QList<ObjectRow> rows;
    QStringList signatures; // of each row's procedure; empty where it has none
};

// Creates or replaces each generated procedure that differs from the live one. The other sealed procedures
// in `live` become the plan's orphans.
Result<Plan> planProcedures(const WantedProcedures& wanted, const LiveProcedures& live,
                            const QList<Warehouse>& warehouses, const std::stop_token& stop);

} // namespace snowdesk
