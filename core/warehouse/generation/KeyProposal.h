#pragma once

#include "core/account/Catalog.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {

// The keys that `load`'s template should use on the table. None where several columns are equally likely,
// because a load on the wrong key drops or overwrites rows without a word.
QStringList proposeKeys(const CatalogObject& table, const LoadDefinition& load);

} // namespace snowdesk
