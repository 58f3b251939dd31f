#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"
#include "core/warehouse/assignment/RoleGrants.h"

// A task or dynamic table runs with its owner's privileges, not those of the role that moves it. These find
// fault only where the owner's grants were all read.
namespace snowdesk {

// `warehouse` is a stored name.
std::optional<Diagnostic> ownerCannotUse(const CatalogObject& object, const QString& warehouse,
                                         const RoleGrants& grants);

// A task stays started when its owner loses a privilege, but could not be resumed. A root that `moves` does
// not need its present warehouse.
std::optional<Diagnostic> ownerCannotResume(const CatalogObject& root, bool moves,
                                            const QList<Warehouse>& visible, const RoleGrants& grants);

// An undo without the moves that fail those checks, which become its errors.
Result<Plan> withoutUnrunnableMoves(Plan undo, Connection& connection, const std::stop_token& stop);

} // namespace snowdesk
