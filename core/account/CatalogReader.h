#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"

namespace snowdesk {

// All of these use SHOW, which wakes no warehouse. Names are stored names.

// The account's own databases: no shares, applications or packages.
Result<QStringList> readDatabases(Connection& connection, const std::stop_token& stop = {});

Result<QList<Warehouse>> readWarehouses(Connection& connection, const std::stop_token& stop = {});

// Every object of one type in a schema, given in SQL form, however many pages that takes.
Result<QList<CatalogObject>> readObjects(Connection& connection, ObjectType type, const QString& schema,
                                         const std::stop_token& stop = {});

Result<Catalog> readCatalog(Connection& connection, const QStringList& databases,
                            const std::stop_token& stop = {});

} // namespace snowdesk
