#pragma once

#include "core/account/Catalog.h"
#include "core/account/ResultSet.h"

namespace snowdesk {

// A row of SHOW TABLES, TASKS or DYNAMIC TABLES. Nothing for a dynamic table among the tables.
std::optional<CatalogObject> objectInRow(ObjectType type, const ResultSet& page, qsizetype row);

} // namespace snowdesk
