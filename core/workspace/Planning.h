#pragma once

#include "core/migration/Pipes.h"
#include "core/workspace/ConnectorPlanning.h"
#include "core/workspace/Listing.h"
#include "core/workspace/WarehousePlanning.h"

namespace snowdesk {

// All that planning knows of the account. It is kept between plans, so that an edit is planned at once. A
// push checks each object again, so an old snapshot can make a step be refused but never overwrite anything.
struct AccountSnapshot {
    Identity identity;
    QString connectionName;
    Origin origin;                        // that a push leaves on what it changes
    std::optional<QStringList> databases; // read only for an environment that maps some
    LiveApp app;
    WarehouseSnapshot warehouses;
    migration::LivePipes pipes;
    QList<migration::TableProgress> pipesReadFor;

    // Asks the account for what planning `project` needs and this lacks, which after an edit is seldom
    // anything.
    Status readWhatIsMissing(const Project& project, Connection& connection,
                             const std::stop_token& stop = {});
    // For a snapshot that will serve many edits. What cannot be read now is asked for when it is needed.
    void readAhead(const Project& project, Connection& connection, const std::stop_token& stop = {});
};

// Every feature's steps, from the project to a snapshot that has been read for it.
Result<Plan> makePlan(const Project& project, const AccountSnapshot& snapshot,
                      const std::stop_token& stop = {});

// The two together.
Result<Plan> readAndPlan(const Project& project, Connection& connection, AccountSnapshot& snapshot,
                         const std::stop_token& stop = {});

// The undo of planUndo, without what the features know would do harm.
Result<Plan> makeUndoPlan(const QString& projectRoot, qint64 push, Connection& connection,
                          const std::stop_token& stop = {});

// Every finding that needs no account.
Diagnostics checkProject(const Listing& listing);

} // namespace snowdesk
