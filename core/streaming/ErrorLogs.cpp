#include "core/streaming/ErrorLogs.h"

#include "core/account/AccountErrors.h"
#include "core/sql/Literals.h"

namespace snowdesk::streaming {
namespace {

// `sql` selects the first fields of LoggedError in order, and the time as epoch milliseconds.
Result<QList<LoggedError>> readLog(Connection& connection, const QString& sql, const QString& hintIfMissing,
                                   const std::stop_token& stop)
{
    Result<ResultSet> result =
        connection.read(sql + " ORDER BY 1 DESC LIMIT " + QString::number(mostLoggedErrors), stop);
    if (!result) {
        result.error().hint = isMissing(result.error()) ? hintIfMissing : result.error().hint;
        return fail(result.error());
    }
    QList<LoggedError> errors;
    for (const QStringList& row : std::as_const(result->rows)) {
        errors.append({isoTime(row.value(0).toLongLong()), row.value(1), row.value(2), row.value(3),
                       row.value(4), row.value(5)});
    }
    return errors;
}

} // namespace

Result<QList<LoggedError>> readErrorHistory(Connection& connection, const sql::ObjectName& pipe,
                                            const QString& channel, const std::stop_token& stop)
{
    using sql::quoteString;
    return readLog(connection,
                   QString("SELECT DATE_PART(EPOCH_MILLISECOND, CREATED_ON), LAST_ERROR_OFFSET_UPPER_BOUND, "
                           "LAST_ERROR_MESSAGE, ROW_ERROR_COUNT "
                           "FROM SNOWFLAKE.ACCOUNT_USAGE.SNOWPIPE_STREAMING_CHANNEL_HISTORY "
                           "WHERE PIPE_DATABASE_NAME = %1 AND PIPE_SCHEMA_NAME = %2 AND PIPE_NAME = %3 "
                           "AND CHANNEL_NAME = %4 AND CREATED_ON > DATEADD(DAY, -30, CURRENT_TIMESTAMP())")
                       .arg(quoteString(pipe.database), quoteString(pipe.schema), quoteString(pipe.name),
                            quoteString(channel)),
                   "The role needs the database role SNOWFLAKE.USAGE_VIEWER.", stop);
}

Result<QList<LoggedError>> readRejectedRows(Connection& connection, const sql::ObjectName& table,
                                            const sql::ObjectName& pipe, const QString& channel,
                                            const std::stop_token& stop)
{
    const QString query =
        QString("SELECT DATE_PART(EPOCH_MILLISECOND, TIMESTAMP), "
                "ERROR_METADATA:details:offset_token_upper_bound::VARCHAR, "
                "COALESCE(ERROR_METADATA:error_message::VARCHAR, TO_JSON(ERROR_METADATA)), "
                R"(LEFT(COALESCE(ERROR_DATA:"$1"::VARCHAR, TO_JSON(ERROR_DATA)), 4000), )"
                "ERROR_METADATA:error_source::VARCHAR, ERROR_METADATA:details:pipe_name::VARCHAR "
                "FROM ERROR_TABLE(%1) WHERE ERROR_METADATA:service::VARCHAR = 'snowpipe_streaming' "
                "AND ERROR_METADATA:details:channel_name::VARCHAR = %2")
            .arg(table.sql(), sql::quoteString(channel));
    const QString hint =
        "Rejected rows are kept only after ALTER TABLE " + table.sql() + " SET ERROR_LOGGING = TRUE.";
    TRY_LET(errors, readLog(connection, query, hint, stop));
    // How the log spells a pipe is not documented, so a filter in the query could hide every row.
    const QStringList spellings = {pipe.name, sql::quoteName(pipe.name), pipe.sql(),
                                   pipe.database + '.' + pipe.schema + '.' + pipe.name};
    for (LoggedError& error : errors) {
        if (spellings.contains(error.pipe)) {
            error.pipe.clear();
        }
    }
    return errors;
}

} // namespace snowdesk::streaming
