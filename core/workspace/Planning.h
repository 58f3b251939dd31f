#pragma once

#include "core/workspace/WarehousePlanning.h"

namespace snowdesk {

// The costly readings of the account, kept between plans so that an edit is planned at once. A push
// checks each object again, so an old snapshot can make a step be refused but never overwrite anything.
struct AccountSnapshot {
    WarehouseSnapshot warehouses;
};

// Every feature's steps, from the project to the account. Reads whatever `snapshot` lacks into it.
Result<Plan> makePlan(const Project& project, Connection& connection, AccountSnapshot& snapshot,
                      const std::stop_token& stop = {});

// The undo of planUndo, without what the features know would do harm.
Result<Plan> makeUndoPlan(const QString& projectRoot, qint64 push, Connection& connection,
                          const std::stop_token& stop = {});

// Every finding that needs no account.
Diagnostics checkProject(const Project& project);

} // namespace snowdesk
