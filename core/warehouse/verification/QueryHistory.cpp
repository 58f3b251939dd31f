#include "core/warehouse/verification/QueryHistory.h"

#include <QSet>

namespace snowdesk {
namespace {

constexpr qsizetype historyPageSize = 10000;
constexpr int mostHistoryPages = 20;

// An hour short of the seven days that the function allows.
QString historyPageSql(const QString& database, qint64 until)
{
    return QString("SELECT query_id, LEFT(query_text, 1000), query_type, session_id, warehouse_name, "
                   "execution_status, "
                   "DATE_PART(EPOCH_MILLISECOND, start_time), DATE_PART(EPOCH_MILLISECOND, end_time) "
                   "FROM TABLE(%1.INFORMATION_SCHEMA.QUERY_HISTORY("
                   "END_TIME_RANGE_START => DATEADD(HOUR, -167, CURRENT_TIMESTAMP()), %2RESULT_LIMIT => %3))")
        .arg(database, until > 0 ? QString("END_TIME_RANGE_END => TO_TIMESTAMP_LTZ(%1, 3), ").arg(until) : "",
             QString::number(historyPageSize));
}

PastQuery queryIn(const QStringList& row)
{
    return {row.value(0),
            row.value(1),
            row.value(2).toUpper(),
            row.value(3),
            row.value(4),
            row.value(5).toUpper() == u"SUCCESS",
            row.value(6).toLongLong(),
            row.value(7).toLongLong(),
            row.value(5).startsWith("FAIL", Qt::CaseInsensitive)};
}

} // namespace

Result<QueryHistory> readQueryHistory(Connection& connection, const QString& database,
                                      const std::function<bool(const QueryHistory&)>& suffices,
                                      const std::stop_token& stop)
{
    // A failed call may have the type UNKNOWN.
    static const QStringList wantedTypes = {"CALL",   "UNKNOWN", "INSERT", "MULTI_TABLE_INSERT",    "MERGE",
                                            "UPDATE", "DELETE",  "COPY",   "CREATE_TABLE_AS_SELECT"};
    QueryHistory history;
    QSet<QString> seen;
    for (int page = 0; page < mostHistoryPages; ++page) {
        const qint64 until = history.completeAfter;
        TRY_LET(result, connection.read(historyPageSql(database, until), stop));
        for (const QStringList& row : result.rows) {
            const PastQuery query = queryIn(row);
            if (query.end < query.start) { // still running, and so it ends in 1970
                continue;
            }
            history.completeAfter =
                history.completeAfter == 0 ? query.end : std::min(history.completeAfter, query.end);
            if (wantedTypes.contains(query.type) && !seen.contains(query.id)) {
                seen.insert(query.id);
                history.queries.append(query);
            }
        }
        if (result.rows.size() < historyPageSize) {
            history.completeAfter = 0;
        }
        if (history.completeAfter == 0 || history.completeAfter == until || suffices(history)) {
            break;
        }
    }
    return history;
}

} // namespace snowdesk
