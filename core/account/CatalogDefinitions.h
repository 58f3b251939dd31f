#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"

namespace snowdesk {

// An object's DDL takes about 10 kB on its way in, so large schemas take turns.
constexpr int objectsReadAtOnce = 2000;

// A schema's whole DDL in one round trip. Nothing when the account refuses: it can be too large for one
// cell, or hold something that the role may not read.
Result<std::optional<QString>> readSchemaDdl(Connection& connection, const QString& schema,
                                             const std::stop_token& stop);

// Makes the procedures of a schema's DDL the only ones in `catalog`. Changes nothing, and returns false, when
// some could not be read.
bool listProceduresIn(const QString& ddl, Catalog& catalog);

// Fills in the columns of the tables, and the declarations of the procedures, among one schema's objects.
// SHOW COLUMNS cannot page past 10,000 rows, so they come from the schema's DDL; only an object that it
// lacks is read by itself.
Status readDefinitions(Connection& connection, QList<CatalogObject>& inSchema, const std::stop_token& stop);

} // namespace snowdesk
