#include "tests/sandbox/Client.h"

#include "core/base/Files.h"

#include <QSqlDriver>
#include <QSqlError>
#include <QUuid>

#include <sql.h>
#include <sqlext.h>

namespace snowdesk::test {
namespace {

SQLWCHAR* wide(QString& text)
{
    return reinterpret_cast<SQLWCHAR*>(text.data());
}

Error diagnosticOf(SQLHSTMT statement)
{
    QString state(6, QChar());
    QString message(1024, QChar());
    SQLINTEGER code = 0;
    SQLSMALLINT length = 0;
    SQLGetDiagRecW(SQL_HANDLE_STMT, statement, 1, wide(state), &code, wide(message), 1024, &length);
    return {.message = message.left(length), .code = code, .sqlState = state.left(5)};
}

// In chunks of an odd size, which split surrogate pairs.
std::optional<QString> readCell(SQLHSTMT statement, SQLUSMALLINT column)
{
    constexpr SQLLEN chunk = 1001;
    QString buffer(chunk + 1, QChar());
    QString text;
    SQLLEN bytes = 0;
    while (SQL_SUCCEEDED(SQLGetData(statement, column, SQL_C_WCHAR, wide(buffer), (chunk + 1) * 2, &bytes))) {
        if (bytes == SQL_NULL_DATA) {
            return std::nullopt;
        }
        text += buffer.left(std::min(bytes / 2, chunk));
    }
    return text;
}

Records readRecords(SQLHSTMT statement)
{
    SQLSMALLINT count = 0;
    SQLNumResultCols(statement, &count);
    QStringList names;
    for (SQLSMALLINT column = 1; column <= count; ++column) {
        QString name(1024, QChar());
        SQLSMALLINT length = 0;
        SQLDescribeColW(statement, column, wide(name), 1024, &length, nullptr, nullptr, nullptr, nullptr);
        names.append(name.left(length));
    }
    Records records;
    while (SQLFetch(statement) == SQL_SUCCESS) {
        Record& record = records.emplace_back();
        for (SQLSMALLINT column = 1; column <= count; ++column) {
            if (const auto text = readCell(statement, column)) {
                record.insert(names[column - 1], *text);
            }
        }
    }
    return records;
}

} // namespace

Record profileOf(const Sandbox& sandbox)
{
    Record profile;
    for (const QString& line : readText(sandbox.dir() + "/connections.toml", megabyte)->split('\n')) {
        profile.insert(line.section(" = ", 0, 0), line.section(" = ", 1).remove('"'));
    }
    return profile;
}

Client::Client(const Sandbox& sandbox, const Record& changed, const QString& tail)
    : m_database(QSqlDatabase::addDatabase("QODBC", QUuid::createUuid().toString()))
{
    const Record profile = profileOf(sandbox);
    Record settings = {{"SERVER", profile["host"]},
                       {"PORT", profile["port"]},
                       {"ACCOUNT", profile["account"]},
                       {"UID", profile["user"]},
                       {"AUTHENTICATOR", profile["authenticator"]},
                       {"PRIV_KEY_FILE", profile["private_key_file"]},
                       {"ROLE", profile["role"]},
                       {"WAREHOUSE", profile["warehouse"]},
                       {"SSL", "off"}};
    settings.insert(changed);
    QString text = "DRIVER={" + profile["odbc_driver"] + '}';
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        text += value.isEmpty() ? QString() : ';' + key + "={" + value.replace("}", "}}") + '}';
    }
    m_database.setDatabaseName(text + tail);
    m_database.setConnectOptions("SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3");
    if (m_database.open()) {
        m_connection = *static_cast<const SQLHDBC*>(m_database.driver()->handle().constData());
    }
}

Client::~Client()
{
    const QString name = std::exchange(m_database, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

Error Client::refusal() const
{
    return {.message = m_database.lastError().text(),
            .code = m_database.lastError().nativeErrorCode().toInt()};
}

Result<Records> Client::run(const QString& text)
{
    SQLHSTMT statement = nullptr;
    if (!m_connection || SQLAllocHandle(SQL_HANDLE_STMT, m_connection, &statement) != SQL_SUCCESS) {
        return fail(refusal());
    }
    QString sent = text;
    m_running = statement;
    const bool ran =
        SQLSetStmtAttr(statement, SQL_ATTR_NOSCAN, SQLPOINTER(SQL_NOSCAN_ON), 0) == SQL_SUCCESS &&
        SQL_SUCCEEDED(SQLExecDirectW(statement, wide(sent), SQLINTEGER(sent.size())));
    m_running = nullptr;
    Result<Records> result = ran ? Result<Records>(readRecords(statement)) : fail(diagnosticOf(statement));
    SQLFreeHandle(SQL_HANDLE_STMT, statement);
    return result;
}

Records Client::rows(const QString& text)
{
    const Result<Records> result = run(text);
    if (!result) {
        QTest::qFail(qPrintable(result.error().message + " In: " + text.left(300)), __FILE__, __LINE__);
    }
    return result.value_or(Records());
}

QStringList Client::column(const QString& text, const QString& name)
{
    QStringList values;
    for (const Record& record : rows(text)) {
        values.append(record[name]);
    }
    return values;
}

QString Client::value(const QString& text)
{
    return rows(text).value(0).values().value(0);
}

int Client::code(const QString& text)
{
    const Result<Records> result = run(text);
    return result ? 0 : result.error().code;
}

void Client::cancel()
{
    SQLCancel(m_running);
}

} // namespace snowdesk::test
