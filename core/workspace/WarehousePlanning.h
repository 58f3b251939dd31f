#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"
#include "core/warehouse/assignment/ScheduledPlan.h"
#include "core/warehouse/generation/LiveProcedures.h"
#include "core/workspace/Project.h"

#include <QSet>

namespace snowdesk {

struct WarehouseSnapshot {
    std::optional<Catalog> catalog;
    QSet<QString> proceduresAskedFor;
    LiveProcedures procedures;
    MoveDetails moves;
};

// The steps that put each load, task and dynamic table on its warehouse. Procedures are generated afresh,
// so a stale one can never be pushed.
Result<Plan> planWarehouses(const Project& project, Connection& connection, WarehouseSnapshot& snapshot,
                            const std::stop_token& stop);

Diagnostics checkWarehouses(const Project& project);

} // namespace snowdesk
