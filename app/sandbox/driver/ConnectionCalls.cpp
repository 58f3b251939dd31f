#include "app/sandbox/driver/Handles.h"

using namespace snowdesk;
using namespace snowdesk::sandbox::driver;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): ODBC's headers declare these.

SQLRETURN SQLSetEnvAttr(SQLHENV, SQLINTEGER, SQLPOINTER, SQLINTEGER)
{
    return SQL_SUCCESS;
}

SQLRETURN SQLGetEnvAttr(SQLHENV, SQLINTEGER attribute, SQLPOINTER value, SQLINTEGER, SQLINTEGER*)
{
    store(static_cast<SQLINTEGER*>(value), attribute == SQL_ATTR_ODBC_VERSION ? SQL_OV_ODBC3 : 0);
    return SQL_SUCCESS;
}

SQLRETURN SQLSetConnectAttrW(SQLHDBC, SQLINTEGER, SQLPOINTER, SQLINTEGER)
{
    return SQL_SUCCESS;
}

SQLRETURN SQLDriverConnectW(SQLHDBC handle, SQLHWND, SQLWCHAR* text, SQLSMALLINT length, SQLWCHAR* completed,
                            SQLSMALLINT capacity, SQLSMALLINT* completedLength, SQLUSMALLINT)
{
    auto& connection = as<ConnectionHandle>(handle);
    store(completedLength, copyText({}, completed, capacity));
    const Result<Settings> settings = parseSettings(inputText(text, length));
    connection.allowsAsync = settings && settings->value("ASYNC").toLower() != u"off";
    return connection.report(settings ? connection.link.open(*settings) : fail(settings.error()));
}

SQLRETURN SQLDisconnect(SQLHDBC handle)
{
    as<ConnectionHandle>(handle).link.close();
    return SQL_SUCCESS;
}

SQLRETURN SQLGetInfoW(SQLHDBC handle, SQLUSMALLINT type, SQLPOINTER value, SQLSMALLINT capacity,
                      SQLSMALLINT* length)
{
    static const QHash<int, QString> texts = {
        {SQL_DBMS_NAME, "Snowflake"},       {SQL_DRIVER_NAME, "Snowdesk sandbox"},
        {SQL_DRIVER_VER, SNOWDESK_VERSION}, {SQL_DRIVER_ODBC_VER, "03.52"},
        {SQL_IDENTIFIER_QUOTE_CHAR, "\""},  {SQL_MULT_RESULT_SETS, "N"}};
    switch (type) {
    case SQL_CONVERT_CHAR:
    case SQL_CONVERT_VARCHAR:
    case SQL_CONVERT_LONGVARCHAR:
        store(static_cast<SQLUINTEGER*>(value), SQL_CVT_WCHAR | SQL_CVT_WVARCHAR | SQL_CVT_WLONGVARCHAR);
        return SQL_SUCCESS;
    case SQL_SCHEMA_USAGE:
        store(static_cast<SQLUINTEGER*>(value), SQL_SU_DML_STATEMENTS);
        return SQL_SUCCESS;
    case SQL_CURSOR_COMMIT_BEHAVIOR:
    case SQL_CURSOR_ROLLBACK_BEHAVIOR:
        store(static_cast<SQLUSMALLINT*>(value), SQL_CB_PRESERVE);
        return SQL_SUCCESS;
    default:
        copyText(texts[type], value, texts.contains(type) ? capacity / qsizetype(sizeof(SQLWCHAR)) : 0);
        store(length, texts[type].size() * sizeof(SQLWCHAR));
        return as(handle).report(
            texts.contains(type) ? Status()
                                 : failWith("HY096", "The sandbox's driver does not give this information."));
    }
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
