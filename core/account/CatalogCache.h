#pragma once

#include "core/account/Catalog.h"

#include <optional>

namespace snowdesk {

// The last catalog read with this scope, so that pages open at once and work offline. A cache that cannot be
// read counts as empty.
std::optional<Catalog> cachedCatalog(const QString& scope);

// Also drops the scopes that were read longest ago.
Status cacheCatalog(const Catalog& catalog);

} // namespace snowdesk
