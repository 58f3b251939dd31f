#pragma once

namespace snowdesk::ui {

class Banner;

// Tells where to get Snowflake's ODBC driver, if it is not installed and no connection names another.
void explainMissingDriver(Banner* banner);

} // namespace snowdesk::ui
