#pragma once

#include "core/account/Connection.h"
#include "core/streaming/Channel.h"

// These wake a warehouse, so they run only when the user asks.
namespace snowdesk::streaming {

struct LoggedError {
    QString time; // UTC
    QString offset;
    QString message;
    QString detail; // how many rows, or the row itself
    QString column; // at fault, where the log names one
    QString pipe;   // only when the row came through another pipe's channel of the same name
};

constexpr int mostLoggedErrors = 200;

// The last 30 days of ACCOUNT_USAGE.SNOWPIPE_STREAMING_CHANNEL_HISTORY, newest first.
Result<QList<LoggedError>> readErrorHistory(Connection& connection, const sql::ObjectName& pipe,
                                            const QString& channel, const std::stop_token& stop = {});

// From the table's error table, newest first. These are users' own rows: show them, and keep them nowhere.
Result<QList<LoggedError>> readRejectedRows(Connection& connection, const sql::ObjectName& table,
                                            const sql::ObjectName& pipe, const QString& channel,
                                            const std::stop_token& stop = {});

} // namespace snowdesk::streaming
