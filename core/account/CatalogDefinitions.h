#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"

namespace snowdesk {

// Makes the procedures of a schema's DDL the only ones in `catalog`. Changes nothing, and returns false, when
// some could not be read.
bool listProceduresIn(const QString& ddl, Catalog& catalog);

// Fills in the columns of the tables, and the declarations of the procedures. SHOW COLUMNS cannot page past
// 10,000 rows, so they come from each schema's DDL; only an object that it lacks is read by itself.
Status readDefinitions(Connection& connection, Catalog& catalog, const std::stop_token& stop);

} // namespace snowdesk
