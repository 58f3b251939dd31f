#pragma once

#include "core/account/Catalog.h"

#include <optional>

namespace snowdesk {

// The last catalog read under `key`, so that pages open at once and work offline. A cache that cannot be
// read counts as empty.
std::optional<Catalog> cachedCatalog(const QString& key);

Status cacheCatalog(const QString& key, const Catalog& catalog);

} // namespace snowdesk
