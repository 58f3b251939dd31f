#pragma once

#include "core/account/Profile.h"

#include <QList>

namespace snowdesk {

// The ODBC data sources that lead to Snowflake, as profiles. Settings with no counterpart in
// connections.toml keep their ODBC names, after "odbc.", and go to the driver as they are.
QList<Profile> readDataSources();

} // namespace snowdesk
