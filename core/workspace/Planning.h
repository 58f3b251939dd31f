#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"
#include "core/warehouse/LiveProcedures.h"
#include "core/workspace/Project.h"

namespace snowdesk {

// The costly readings of the account, kept between plans so that an edit is planned at once. A push
// checks each object again, so an old snapshot can make a step be refused but never overwrite anything.
struct Snapshot {
    std::optional<Catalog> catalog;
    QList<sql::ObjectName> proceduresAskedFor;
    QHash<QString, LiveProcedure> procedures;
};

// Every feature's steps, from the project to the account. Reads whatever `snapshot` lacks into it.
// Procedures are generated afresh, so a stale one can never be pushed.
Result<Plan> makePlan(const Project& project, Connection& connection, Snapshot& snapshot,
                      const std::stop_token& stop = {});

// Every finding that needs no account.
Diagnostics checkProject(const Project& project);

} // namespace snowdesk
