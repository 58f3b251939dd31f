#pragma once

#include "core/project/ProjectFile.h"
#include "core/warehouse/assignment/RoleGrants.h"
#include "core/warehouse/assignment/ScheduledSteps.h"

namespace snowdesk {

// What a plan must know of the objects that it moves, beyond the catalog.
struct MoveDetails {
    RoleGrants grants;
    QHash<QString, std::optional<ServerlessSettings>> serverless; // by the task's name in the account
    QHash<QString, QString> drift;                                // from traceMoves
    QString role;

    // Reads only what it lacks.
    Status read(const ProjectFile& project, const Environment& environment, const Catalog& live,
                Connection& connection, const std::stop_token& stop);
    // Reads what any later move would need, so that assigning a warehouse need not wait for the account. Each
    // serverless task costs a round trip, so that is done for no more than a hundred.
    Status readAhead(const Environment& environment, const Catalog& live, Connection& connection,
                     const std::stop_token& stop);

private:
    Status readMissing(const QStringList& owners, QList<CatalogObject> serverlessTasks,
                       Connection& connection, const std::stop_token& stop);
};

// Moves tasks and dynamic tables to their assigned warehouses. A started root task is suspended for the
// change and resumed afterwards, even when the change fails. An object with no assignment is left alone, and
// so is one that the move would stop from running.
Plan planScheduled(const ProjectFile& project, const Environment& environment, const Catalog& live,
                   const MoveDetails& details = {}, const Origin& origin = {});

} // namespace snowdesk
