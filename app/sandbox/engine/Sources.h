#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// The rows of what follows FROM: a table, a view or a table function. All of them need a warehouse.
Rows readSource(Statement& statement);

// InformationSchema.cpp. The statement is at the end of the view's or the function's name.
Rows informationView(const Statement& statement, const Path& view);
Rows queryHistory(Statement& statement, const QString& function);

// StreamingErrors.cpp
Rows channelHistory(const Catalog& catalog);
Rows errorTable(const Catalog& catalog, const Object& table);

} // namespace snowdesk::sandbox
