#pragma once

#include "app/cli/Output.h"
#include "core/migration/Scanner.h"
#include "core/workspace/Migrating.h"

namespace snowdesk::cli {

// Each table's step, gate and alarms, with the details of the step `shown`. Done shows none.
Json migrationJson(const QList<migration::TableState>& tables, migration::Phase shown);
void printMigration(const QList<migration::TableState>& tables, migration::Phase shown);

Json assessmentJson(const migration::Costs& costs);
void printAssessment(const migration::Costs& costs);

Json scanJson(const migration::Scan& scan);
void printScan(const migration::Scan& scan);

} // namespace snowdesk::cli
