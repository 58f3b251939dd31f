#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// The rows of what follows FROM: a table, a view or a table function. All of them need a warehouse.
Rows readSource(Statement& statement);

} // namespace snowdesk::sandbox
