#pragma once

#include "core/connector/script/Yaml.h"

// Private to this folder.
namespace snowdesk {

// Fails at a type or a key of snowflake.yml that is nearly one which decides what is deployed, or where. It
// would be passed over, and something else deployed. Other unknown ones may be a newer CLI's. A `partial`
// file overrides another, and so need not give types.
Status checkSpelling(const YAML::Node& document, const QString& path, bool partial);

} // namespace snowdesk
