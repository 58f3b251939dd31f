#pragma once

#include "core/account/Connection.h"

namespace snowdesk::test {

// Lets a test write without a plan.
class Writer {
public:
    static Result<ResultSet> write(Connection& connection, const QString& sql,
                                   const std::stop_token& stop = {})
    {
        return connection.write(sql, stop);
    }

    static Result<ResultSet> runLoad(Connection& connection, const QString& sql, const std::stop_token& stop)
    {
        return connection.runLoad(sql, stop);
    }
};

} // namespace snowdesk::test
