#pragma once

#include "app/sandbox/engine/Statement.h"

// One function for each kind of statement. It starts reading after the keywords that Engine.cpp lists for it.
namespace snowdesk::sandbox {

// Runs a statement, or one inside a procedure, and records it in the history.
Rows execute(const Context& context, const QString& text);

// Sessions.cpp
Rows use(Statement& statement);
Rows alterSession(Statement& statement);
Rows beginTransaction(Statement& statement);
Rows endTransaction(Statement& statement);

// Show.cpp, Select.cpp
Rows show(Statement& statement);
Rows select(Statement& statement);

// Containers.cpp
Rows createRole(Statement& statement);
Rows createWarehouse(Statement& statement);
Rows createDatabase(Statement& statement);
Rows createPackage(Statement& statement);
Rows createSchema(Statement& statement);
Rows drop(Statement& statement);

// Tables.cpp
Rows createTable(Statement& statement);
Rows alterTable(Statement& statement);
Rows describeTable(Statement& statement);
Rows showColumns(Statement& statement);
Rows showPrimaryKeys(Statement& statement);
Rows createView(Statement& statement);
Rows createDynamicTable(Statement& statement);
Rows alterDynamicTable(Statement& statement);

// Tasks.cpp, Pipes.cpp
Rows createTask(Statement& statement);
Rows createTaskGraph(Statement& statement);
Rows alterTask(Statement& statement);
Rows executeTask(Statement& statement);
Rows showParameters(Statement& statement);
Rows createPipe(Statement& statement);
Rows showChannels(Statement& statement);

// Procedures.cpp
Rows createProcedure(Statement& statement);
Rows alterProcedure(Statement& statement);
Rows describeProcedure(Statement& statement);

// Grants.cpp
Rows grant(Statement& statement);
Rows revoke(Statement& statement);
Rows showGrants(Statement& statement);

// Stages.cpp
Rows createStage(Statement& statement);
Rows createStreamlit(Statement& statement);
Rows listFiles(Statement& statement);
Rows putFiles(Statement& statement);
Rows getFiles(Statement& statement);
Rows removeFiles(Statement& statement);

// Applications.cpp
Rows createApplication(Statement& statement);
Rows alterApplication(Statement& statement);
Rows describeApplication(Statement& statement);
Rows showReferences(Statement& statement);

// Versions.cpp
Rows alterPackage(Statement& statement);
Rows describePackage(Statement& statement);
Rows showVersions(Statement& statement);
Rows showReleaseChannels(Statement& statement);

// Calls.cpp
Rows call(Statement& statement);
Rows anonymousBlock(Statement& statement);
Rows executeImmediate(Statement& statement);

// Dml.cpp
Rows changeRows(Statement& statement);
Rows explain(Statement& statement);
// Reads the query of `view`, and refuses one that names a table or view which does not exist.
void resolveView(Statement& statement, const Path& view);

} // namespace snowdesk::sandbox
