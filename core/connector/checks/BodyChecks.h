#pragma once

#include "core/base/Diagnostic.h"
#include "core/connector/script/SdkCatalog.h"

namespace snowdesk {

// `bad-response` and `forbidden-statement` in a procedure's SQL body, which starts at `start`.
Diagnostics checkSqlBody(const SdkCatalog& catalog, const QString& signature, QStringView body,
                         const Place& start);

} // namespace snowdesk
