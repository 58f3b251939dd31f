#pragma once

#include "core/account/Connection.h"

#include <functional>

namespace snowdesk {

struct PastQuery {
    QString id;
    QString text; // its beginning
    QString type;
    QString session;
    QString warehouse; // a stored name
    bool succeeded = false;
    qint64 start = 0; // milliseconds since 1970
    qint64 end = 0;
    bool failed = false; // one that still runs has neither succeeded nor failed
};

struct QueryHistory {
    QList<PastQuery> queries; // the calls and the DML that have ended
    qint64 completeAfter = 0; // queries that ended earlier may be missing; 0 when none is
};

// Reads the last week, newest first, until `suffices` or twenty pages. The function's limit of 10,000 rows
// applies before any WHERE, so a full page is followed by the time before it. Needs a running warehouse.
// `database`, in SQL form, is any that the role may use.
Result<QueryHistory> readQueryHistory(Connection& connection, const QString& database,
                                      const std::function<bool(const QueryHistory&)>& suffices,
                                      const std::stop_token& stop);

} // namespace snowdesk
