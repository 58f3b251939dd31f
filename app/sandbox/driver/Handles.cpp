#include "app/sandbox/driver/Handles.h"

namespace snowdesk::sandbox::driver {

SQLRETURN Handle::report(const Status& status)
{
    diagnostic = status ? std::optional<Error>() : status.error();
    return status ? SQL_SUCCESS : SQL_ERROR;
}

SQLRETURN Handle::reportTruncation()
{
    report(failWith("01004", "String data, right truncated."));
    return SQL_SUCCESS_WITH_INFO;
}

QStringView inputText(const SQLWCHAR* text, SQLINTEGER length)
{
    return length == SQL_NTS ? QStringView(text) : QStringView(text, length);
}

qsizetype copyText(QStringView text, SQLPOINTER buffer, qsizetype capacity)
{
    if (!buffer || capacity < 1) {
        return 0;
    }
    const qsizetype count = std::min(text.size(), capacity - 1);
    *std::copy_n(text.utf16(), count, static_cast<char16_t*>(buffer)) = 0;
    return count;
}

} // namespace snowdesk::sandbox::driver

using namespace snowdesk;
using namespace snowdesk::sandbox::driver;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): ODBC's headers declare these.

SQLRETURN SQLAllocHandle(SQLSMALLINT type, SQLHANDLE parent, SQLHANDLE* created)
{
    switch (type) {
    case SQL_HANDLE_ENV:
        *created = new Handle;
        return SQL_SUCCESS;
    case SQL_HANDLE_DBC:
        *created = static_cast<Handle*>(new ConnectionHandle);
        return SQL_SUCCESS;
    case SQL_HANDLE_STMT:
        *created = static_cast<Handle*>(new StatementHandle(as<ConnectionHandle>(parent)));
        return SQL_SUCCESS;
    default:
        return as(parent).report(failWith("HYC00", "The sandbox's driver has no descriptors."));
    }
}

SQLRETURN SQLFreeHandle(SQLSMALLINT, SQLHANDLE handle)
{
    delete &as(handle);
    return SQL_SUCCESS;
}

SQLRETURN SQLGetDiagRecW(SQLSMALLINT, SQLHANDLE handle, SQLSMALLINT record, SQLWCHAR* state, SQLINTEGER* code,
                         SQLWCHAR* message, SQLSMALLINT capacity, SQLSMALLINT* length)
{
    const std::optional<Error>& error = as(handle).diagnostic;
    if (!error || record != 1) {
        return SQL_NO_DATA;
    }
    const QString text = error->text().left(SQL_MAX_MESSAGE_LENGTH - 1);
    copyText(error->sqlState.isEmpty() ? "HY000" : error->sqlState, state, SQL_SQLSTATE_SIZE + 1);
    store(code, error->code);
    store(length, text.size());
    return copyText(text, message, capacity) < text.size() ? SQL_SUCCESS_WITH_INFO : SQL_SUCCESS;
}

SQLRETURN SQLGetDiagFieldW(SQLSMALLINT, SQLHANDLE handle, SQLSMALLINT, SQLSMALLINT field, SQLPOINTER value,
                           SQLSMALLINT, SQLSMALLINT*)
{
    if (field != SQL_DIAG_NUMBER) {
        return SQL_NO_DATA;
    }
    store(static_cast<SQLINTEGER*>(value), as(handle).diagnostic.has_value());
    return SQL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
