#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"
#include "app/sandbox/engine/Sources.h"

namespace snowdesk::sandbox {
namespace {

Properties historyRow(const Query& query)
{
    const bool running = query.end == 0;
    return {{"QUERY_ID", query.id},
            {"QUERY_TEXT", query.text},
            {"QUERY_TYPE", query.type},
            {"SESSION_ID", QString::number(query.session)},
            {"USER_NAME", userName},
            {"ROLE_NAME", query.role},
            {"WAREHOUSE_NAME", query.warehouse},
            {"WAREHOUSE_SIZE", query.warehouseSize},
            {"CLUSTER_NUMBER", query.warehouseSize.isEmpty() ? "" : "1"},
            {"QUERY_TAG", query.tag},
            {"EXECUTION_STATUS", running ? "RUNNING" : (query.error ? "FAILED_WITH_ERROR" : "SUCCESS")},
            {"ERROR_CODE", query.error ? QString::number(query.error->code) : ""},
            {"ERROR_MESSAGE", query.error.value_or(Error()).message},
            {"START_TIME", QString::number(query.start)},
            {"END_TIME", QString::number(query.end)},
            {"TOTAL_ELAPSED_TIME", QString::number(query.end - query.start)}};
}

struct HistoryFilter {
    qint64 from = 0;
    qint64 to = std::numeric_limits<qint64>::max();
    qint64 limit = 100;
    std::optional<qint64> session;

    void set(const QString& name, const Value& value)
    {
        if (name == "END_TIME_RANGE_START") {
            from = asTime(value);
        } else if (name == "END_TIME_RANGE_END") {
            to = asTime(value);
        } else if (name == "RESULT_LIMIT") {
            limit = asInteger(value);
        } else if (name == "SESSION_ID" && session) {
            session = asInteger(value);
        } else if (name != "INCLUDE_CLIENT_GENERATED_STATEMENT") {
            refuseIdentifier(name);
        }
    }

    // Session 0 is another user's.
    bool admits(const Query& query) const
    {
        const qint64 end = query.end == 0 ? now() : query.end;
        return query.session != 0 && end >= from && end <= to &&
               session.value_or(query.session) == query.session;
    }
};

HistoryFilter readHistoryFilter(Statement& statement, const QString& function)
{
    constexpr qint64 week = qint64(7) * 86'400'000;
    HistoryFilter filter;
    if (function == "QUERY_HISTORY_BY_SESSION") {
        filter.session = statement.session.id;
    } else if (function != "QUERY_HISTORY") {
        refuseUnsupported("the table function " + function);
    }
    const Arguments arguments = evaluateArguments(statement);
    if (!arguments.positional.isEmpty()) {
        refuseUnsupported("a table function's argument without its name");
    }
    for (const auto& [name, value] : arguments.named.asKeyValueRange()) {
        if (value.text) {
            filter.set(name, value);
        }
    }
    if (filter.limit < 1 || filter.limit > 10'000) {
        refuseValue(QString::number(filter.limit), "RESULT_LIMIT");
    }
    // A second's grace, for a range that this very statement began a week ago.
    if (arguments.named.contains("END_TIME_RANGE_START") &&
        filter.from < statement.record.start - week - 1000) {
        refuse(90057, "22023", "Cannot retrieve data from more than 7 days ago.");
    }
    return filter;
}

} // namespace

Rows queryHistory(Statement& statement, const QString& function)
{
    if (statement.context.variables) {
        refuse(90234, "42601",
               "Stored procedure execution error: Requested information on the current user is not "
               "accessible in stored procedure.");
    }
    const HistoryFilter filter = readHistoryFilter(statement, function);
    Rows rows =
        Rows::withColumns("QUERY_ID QUERY_TEXT QUERY_TYPE SESSION_ID:number USER_NAME ROLE_NAME "
                          "WAREHOUSE_NAME WAREHOUSE_SIZE CLUSTER_NUMBER:number QUERY_TAG= EXECUTION_STATUS "
                          "ERROR_CODE:number ERROR_MESSAGE START_TIME:time END_TIME:time "
                          "TOTAL_ELAPSED_TIME:number ROWS_INSERTED:number=0 TRANSACTION_ID:number");
    if (filter.admits(statement.record)) {
        rows.add(historyRow(statement.record));
    }
    const auto& history = statement.context.account.history;
    for (auto query = history.rbegin(); query != history.rend() && rows.rows.size() < filter.limit; ++query) {
        if (filter.admits(*query)) {
            rows.add(historyRow(*query));
        }
    }
    return rows;
}

} // namespace snowdesk::sandbox
