#pragma once

#include "core/account/ResultSet.h"
#include "core/base/Result.h"

#include <atomic>
#include <chrono>
#include <stop_token>

// The only code that calls the ODBC API. Qt 6.4's QSqlQuery sends a stray NUL after every statement,
// cannot cancel, and drops the SQLSTATE.
namespace snowdesk::odbc {

// Runs statements on a connection handle. Where the driver allows it they are asynchronous, and any number of
// threads may then have one in flight.
class Runner {
public:
    explicit Runner(void* connection);

    bool overlaps() const { return m_overlaps; }

    // Sends exactly `sql`, and reads every row. A stop request cancels the statement.
    Result<ResultSet> run(const QString& sql, const std::stop_token& stop);

private:
    Status executeAsynchronously(void* statement, const QString& sql, const std::stop_token& stop);

    void* m_connection;
    bool m_overlaps;
    std::atomic<std::chrono::microseconds> m_usualWait{}; // for an answer, lately
};

// A driver's text as a message on one line, without the tags that name who passed it on, such as
// [unixODBC][Driver Manager], and apart from its trace.
Error errorFrom(const QString& text);

// The names registered with the driver manager.
QStringList installedDrivers();

} // namespace snowdesk::odbc
