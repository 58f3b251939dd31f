#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"

namespace snowdesk {

// None of these wakes a warehouse. Names are stored names.

// The account's own databases: no shares, applications or packages.
Result<QStringList> readDatabases(Connection& connection, const std::stop_token& stop = {});

Result<QList<Warehouse>> readWarehouses(Connection& connection, const std::stop_token& stop = {});

// "(VARCHAR, NUMBER)", from the arguments column of SHOW PROCEDURES, which starts with the unquoted `name`.
QString argumentTypesIn(const QString& shown, const QString& name);

// Definitions are the columns of tables and the declarations of procedures.
enum class CatalogDepth { Names, Definitions };

Result<Catalog> readCatalog(Connection& connection, const QStringList& databases, CatalogDepth depth,
                            const std::stop_token& stop = {});

} // namespace snowdesk
