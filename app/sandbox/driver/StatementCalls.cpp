#include "app/sandbox/driver/Handles.h"

#include <QUuid>

using namespace snowdesk;
using namespace snowdesk::sandbox::driver;

namespace {

SQLRETURN refuseOptionalFeature(SQLHSTMT handle)
{
    return as(handle).report(failWith("HYC00", "The sandbox's driver does not implement this."));
}

SQLRETURN checkColumn(StatementHandle& statement, SQLUSMALLINT number)
{
    return statement.report(number >= 1 && number <= statement.result.columns.size()
                                ? Status()
                                : failWith("07009", "There is no such column."));
}

void setRequest(StatementHandle& statement, const QString& id)
{
    const std::lock_guard lock(statement.requestMutex);
    statement.requestId = id;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): ODBC's headers declare these.

SQLRETURN SQLSetStmtAttrW(SQLHSTMT handle, SQLINTEGER attribute, SQLPOINTER value, SQLINTEGER)
{
    auto& statement = as<StatementHandle>(handle);
    if (attribute == SQL_ATTR_ASYNC_ENABLE && statement.connection.allowsAsync) {
        statement.async = value != nullptr;
        return statement.report({});
    }
    const bool harmless = attribute == SQL_ATTR_NOSCAN || attribute == SQL_ATTR_CURSOR_TYPE ||
                          attribute == SQL_ATTR_QUERY_TIMEOUT;
    return harmless ? as(handle).report({}) : refuseOptionalFeature(handle);
}

SQLRETURN SQLSetStmtAttr(SQLHSTMT handle, SQLINTEGER attribute, SQLPOINTER value, SQLINTEGER length)
{
    return SQLSetStmtAttrW(handle, attribute, value, length);
}

// QODBC opens no driver that lacks this or the next two.
SQLRETURN SQLGetStmtAttrW(SQLHSTMT handle, SQLINTEGER, SQLPOINTER, SQLINTEGER, SQLINTEGER*)
{
    return refuseOptionalFeature(handle);
}

SQLRETURN SQLColumnsW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT,
                      SQLWCHAR*, SQLSMALLINT)
{
    return refuseOptionalFeature(handle);
}

SQLRETURN SQLTablesW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT,
                     SQLWCHAR*, SQLSMALLINT)
{
    return refuseOptionalFeature(handle);
}

SQLRETURN SQLExecDirectW(SQLHSTMT handle, SQLWCHAR* text, SQLINTEGER length)
{
    auto& statement = as<StatementHandle>(handle);
    if (!statement.running.valid()) {
        const QString id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        setRequest(statement, id);
        statement.running =
            std::async(statement.async ? std::launch::async : std::launch::deferred, &Link::execute,
                       &statement.connection.link, inputText(text, length).toString(), id);
    }
    if (statement.running.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
        return SQL_STILL_EXECUTING;
    }
    const Result<Table> result = statement.running.get();
    setRequest(statement, {});
    statement.result = result.value_or(Table());
    statement.row = -1;
    return statement.report(result ? Status() : fail(result.error()));
}

SQLRETURN SQLCancel(SQLHSTMT handle)
{
    auto& statement = as<StatementHandle>(handle);
    // Held throughout, so that the statement cannot end and be freed under this thread.
    const std::lock_guard lock(statement.requestMutex);
    return statement.requestId.isEmpty() || statement.connection.link.abort(statement.requestId) ? SQL_SUCCESS
                                                                                                 : SQL_ERROR;
}

SQLRETURN SQLFreeStmt(SQLHSTMT handle, SQLUSMALLINT option)
{
    if (option == SQL_CLOSE) {
        as<StatementHandle>(handle).result = {};
    }
    return SQL_SUCCESS;
}

SQLRETURN SQLNumResultCols(SQLHSTMT handle, SQLSMALLINT* count)
{
    store(count, as<StatementHandle>(handle).result.columns.size());
    return SQL_SUCCESS;
}

SQLRETURN SQLRowCount(SQLHSTMT handle, SQLLEN* count)
{
    store(count, as<StatementHandle>(handle).result.rows.size());
    return SQL_SUCCESS;
}

SQLRETURN SQLDescribeColW(SQLHSTMT handle, SQLUSMALLINT number, SQLWCHAR* name, SQLSMALLINT capacity,
                          SQLSMALLINT* length, SQLSMALLINT* type, SQLULEN* size, SQLSMALLINT* digits,
                          SQLSMALLINT* nullable)
{
    static const QHash<QString, std::pair<int, int>> types = {
        {"fixed", {SQL_DECIMAL, 38}}, {"boolean", {SQL_BIT, 1}}, {"timestamp_ltz", {SQL_TYPE_TIMESTAMP, 23}}};
    auto& statement = as<StatementHandle>(handle);
    if (checkColumn(statement, number) != SQL_SUCCESS) {
        return SQL_ERROR;
    }
    const ResultColumn& column = statement.result.columns[number - 1];
    const auto [sqlType, width] = types.value(column.type, {SQL_VARCHAR, 134217728});
    store(length, column.name.size());
    store(type, sqlType);
    store(size, width);
    store(digits, sqlType == SQL_TYPE_TIMESTAMP ? 3 : 0);
    store(nullable, SQL_NULLABLE);
    return name && copyText(column.name, name, capacity) < column.name.size() ? statement.reportTruncation()
                                                                              : SQL_SUCCESS;
}

SQLRETURN SQLFetch(SQLHSTMT handle)
{
    auto& statement = as<StatementHandle>(handle);
    statement.column = 0;
    return ++statement.row < statement.result.rows.size() ? SQL_SUCCESS : SQL_NO_DATA;
}

SQLRETURN SQLFetchScroll(SQLHSTMT handle, SQLSMALLINT orientation, SQLLEN)
{
    return orientation == SQL_FETCH_NEXT ? SQLFetch(handle)
                                         : as(handle).report(failWith("HY106", "Cursors only move forward."));
}

SQLRETURN SQLGetData(SQLHSTMT handle, SQLUSMALLINT number, SQLSMALLINT type, SQLPOINTER buffer,
                     SQLLEN capacity, SQLLEN* length)
{
    auto& statement = as<StatementHandle>(handle);
    if (type != SQL_C_WCHAR || statement.row >= statement.result.rows.size()) {
        return refuseOptionalFeature(handle);
    }
    if (checkColumn(statement, number) != SQL_SUCCESS) {
        return SQL_ERROR;
    }
    if (std::exchange(statement.column, number) != number) {
        statement.read = 0;
    }
    if (statement.read < 0) {
        return SQL_NO_DATA;
    }
    const std::optional<QString>& cell = statement.result.rows.at(statement.row).at(number - 1);
    const QStringView rest = cell ? QStringView(*cell).sliced(statement.read) : QStringView();
    store(length, cell ? rest.size() * SQLLEN(sizeof(SQLWCHAR)) : SQL_NULL_DATA);
    const qsizetype copied = copyText(rest, buffer, capacity / SQLLEN(sizeof(SQLWCHAR)));
    statement.read = copied < rest.size() ? statement.read + copied : -1;
    return statement.read < 0 ? SQL_SUCCESS : statement.reportTruncation();
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
