#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"
#include "core/warehouse/LiveProcedures.h"
#include "core/warehouse/LoadProcedure.h"

namespace snowdesk {

// Creates or replaces each load procedure that differs from the live one.
Plan planLoads(const GeneratedLoads& wanted, const QHash<QString, LiveProcedure>& live,
               const QList<Warehouse>& warehouses);

// The finding for a warehouse, in SQL form, that the account lacks; nothing when it has it.
std::optional<Diagnostic> missingWarehouse(const QString& warehouse, const QString& object,
                                           const QList<Warehouse>& warehouses);

} // namespace snowdesk
