#pragma once

#include "core/account/ResultSet.h"
#include "core/base/Result.h"

#include <stop_token>

// The only code that calls the ODBC API. Qt 6.4's QSqlQuery sends a stray NUL after every statement,
// cannot cancel, and drops the SQLSTATE.
namespace snowdesk::odbc {

// Sends exactly `sql` on a connection handle, and reads every row. A stop request cancels the statement.
Result<ResultSet> run(void* connection, const QString& sql, const std::stop_token& stop);

// On one line, and without the tags that name who passed it on, such as [unixODBC][Driver Manager].
QString plainMessage(QString message);

// The names registered with the driver manager.
QStringList installedDrivers();

} // namespace snowdesk::odbc
