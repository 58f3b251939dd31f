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
    std::shared_ptr<const WantedProcedures> readFor;
    QSet<QString> proceduresAskedFor;
    LiveProcedures procedures;
    MoveDetails moves;
    QStringList tracedAt; // what the checkout had when the account's objects were traced to its versions
};

// Adds to `snapshot` what planWarehouses needs and it lacks.
Status readForWarehouses(WarehouseSnapshot& snapshot, const Project& project, Connection& connection,
                         const Origin& origin, const std::stop_token& stop);

// The steps that put each load, task and dynamic table on its warehouse. They come from snowdesk.json, so a
// stale generated file can never be pushed.
Result<Plan> planWarehouses(const Project& project, const Environment& environment,
                            const WarehouseSnapshot& snapshot, const Origin& origin,
                            const std::stop_token& stop);

} // namespace snowdesk
