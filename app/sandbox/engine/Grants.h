#pragma once

#include "app/sandbox/catalog/Catalog.h"

namespace snowdesk::sandbox {

// What a role holds itself, through the roles granted to it, or through PUBLIC.
bool mayUse(const Catalog& catalog, const QString& role, const Object& warehouse);
bool mayExecuteTasks(const Catalog& catalog, const QString& role);

} // namespace snowdesk::sandbox
