#pragma once

#include "core/sql/Procedure.h"

#include <nlohmann/json_fwd.hpp>

namespace snowdesk::sql {

// A procedure as the catalogs in resources/sdk write it, with no body. Throws on any other shape.
Procedure procedureFromJson(const nlohmann::json& entry);

} // namespace snowdesk::sql
