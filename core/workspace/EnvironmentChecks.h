#pragma once

#include "core/workspace/Listing.h"

// What is wrong with an environment, found before any step is made.
namespace snowdesk {

// The databases that the project names and the environment neither maps nor shares, and mistakes in its maps.
// With an error among them, no load, wrapper or move may be planned.
Result<Diagnostics> databaseProblems(const Project& project, const Environment& environment,
                                     const WantedProcedures& wanted, const std::stop_token& stop = {});

// Those, and any of the connector.
Diagnostics environmentProblems(const Listing& listing, const QList<Environment>& environments);

// The stored names of databases of every kind, shares and applications too.
Result<QStringList> readVisibleDatabases(Connection& connection, const std::stop_token& stop);

// The databases that the environment maps to, and that are not visible. That is only a warning for one that
// loads merely name, since their callers may have other roles.
Diagnostics missingDatabases(const ProjectFile& settings, const Environment& environment,
                             const QStringList& visible);

// Takes out the tables whose pipes the environment may not make. A migration has the account's names, since
// its offsets are those of one table.
Diagnostics leaveOutForeignTables(QList<migration::TableProgress>& tables, const Project& project,
                                  const Environment& environment);

} // namespace snowdesk
