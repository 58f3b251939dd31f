#include "core/account/Odbc.h"

#include "core/account/AccountErrors.h"

#include <QRegularExpression>

#include <sql.h>
#include <sqlext.h>

#include <array>
#include <thread>
#include <vector>

namespace snowdesk::odbc {
namespace {

static_assert(sizeof(SQLWCHAR) == sizeof(QChar), "the driver manager must use UTF-16");

QStringView viewOf(const SQLWCHAR* text, qsizetype length)
{
    return {reinterpret_cast<const QChar*>(text), length};
}

class Handle {
public:
    Handle(SQLSMALLINT type, SQLHANDLE parent) : m_type(type)
    {
        if (!SQL_SUCCEEDED(SQLAllocHandle(type, parent, &m_handle))) {
            m_handle = nullptr;
        }
    }
    ~Handle() { SQLFreeHandle(m_type, m_handle); }
    Q_DISABLE_COPY_MOVE(Handle)

    operator SQLHANDLE() const { return m_handle; }

private:
    SQLSMALLINT m_type;
    SQLHANDLE m_handle = nullptr;
};

Error lastError(SQLSMALLINT type, SQLHANDLE handle)
{
    std::array<SQLWCHAR, 6> state{};
    std::array<SQLWCHAR, 4096> message{};
    SQLINTEGER code = 0;
    SQLSMALLINT length = 0;
    if (!SQL_SUCCEEDED(SQLGetDiagRecW(type, handle, 1, state.data(), &code, message.data(),
                                      SQLSMALLINT(message.size()), &length))) {
        return {"The ODBC driver failed without giving a reason."};
    }
    const QStringView text = viewOf(message.data(), std::min<qsizetype>(length, message.size() - 1));
    Error error = errorFrom(text.toString());
    error.code = code;
    error.sqlState = viewOf(state.data(), 5).toString();
    return error;
}

Status check(SQLRETURN outcome, SQLHANDLE statement)
{
    return SQL_SUCCEEDED(outcome) || outcome == SQL_NO_DATA ? Status()
                                                            : fail(lastError(SQL_HANDLE_STMT, statement));
}

Result<QStringList> readColumnNames(SQLHANDLE statement)
{
    SQLSMALLINT count = 0;
    TRY(check(SQLNumResultCols(statement, &count), statement));
    QStringList names;
    std::array<SQLWCHAR, 512> name{};
    for (int column = 1; column <= count; ++column) {
        SQLSMALLINT length = 0;
        SQLSMALLINT type = 0;
        SQLULEN width = 0;
        SQLSMALLINT scale = 0;
        SQLSMALLINT nullable = 0;
        TRY(check(SQLDescribeColW(statement, SQLUSMALLINT(column), name.data(), SQLSMALLINT(name.size()),
                                  &length, &type, &width, &scale, &nullable),
                  statement));
        names.append(viewOf(name.data(), std::min<qsizetype>(length, name.size() - 1)).toString().toLower());
    }
    return names;
}

Result<QString> readCell(SQLHANDLE statement, SQLUSMALLINT column, std::vector<SQLWCHAR>& buffer)
{
    const auto room = SQLLEN(buffer.size() - 1);
    QString text = QLatin1String("");
    for (;;) {
        SQLLEN bytesLeft = 0;
        const SQLRETURN outcome = SQLGetData(statement, column, SQL_C_WCHAR, buffer.data(),
                                             SQLLEN(buffer.size() * sizeof(SQLWCHAR)), &bytesLeft);
        TRY(check(outcome, statement));
        if (outcome == SQL_NO_DATA) {
            return text;
        }
        if (bytesLeft == SQL_NULL_DATA) {
            return QString();
        }
        const SQLLEN left = bytesLeft / SQLLEN(sizeof(SQLWCHAR));
        if (bytesLeft != SQL_NO_TOTAL && left > 0) {
            text.reserve(text.size() + left);
        }
        if (bytesLeft != SQL_NO_TOTAL && left <= room) {
            return text += viewOf(buffer.data(), left);
        }
        // A driver may stop one short of a full buffer rather than split a surrogate pair.
        text += viewOf(buffer.data(), std::ranges::find(buffer, SQLWCHAR(0)) - buffer.begin());
    }
}

Result<ResultSet> readRows(SQLHANDLE statement, const std::stop_token& stop)
{
    TRY_LET(columns, readColumnNames(statement));
    ResultSet result{columns};
    std::vector<SQLWCHAR> buffer(16384);
    while (!columns.isEmpty()) {
        const SQLRETURN outcome = SQLFetch(statement);
        TRY(check(outcome, statement));
        if (outcome == SQL_NO_DATA) {
            break;
        }
        if (stop.stop_requested() && !result.rows.isEmpty()) {
            return fail(Error{.message = cancelled().message, .sqlState = "HY008"});
        }
        QStringList& row = result.rows.emplace_back();
        row.reserve(columns.size());
        for (qsizetype column = 1; column <= columns.size(); ++column) {
            TRY_LET(cell, readCell(statement, SQLUSMALLINT(column), buffer));
            row.append(std::move(cell));
        }
    }
    return result;
}

SQLRETURN setAttribute(SQLHANDLE statement, SQLINTEGER attribute, SQLULEN value)
{
    return SQLSetStmtAttr(statement, attribute, SQLPOINTER(value), 0); // NOLINT(performance-no-int-to-ptr)
}

SQLRETURN execute(SQLHANDLE statement, const QString& sql)
{
    auto* text = const_cast<SQLWCHAR*>(reinterpret_cast<const SQLWCHAR*>(sql.utf16()));
    return SQLExecDirectW(statement, text, SQLINTEGER(sql.size()));
}

Status executeAndWait(SQLHANDLE statement, const QString& sql, const std::stop_token& stop)
{
    const std::stop_callback cancel(stop, [&] { SQLCancel(statement); });
    return stop.stop_requested() ? fail(cancelled()) : check(execute(statement, sql), statement);
}

// A trace numbers its steps, and follows each with a place in the driver's source.
QString rootCause(const QString& trace)
{
    static const QRegularExpression lastStep(R"(.*^ +\d+: (?:Login error: )?(.*?)(?:, code: \d+)?\n +at )",
                                             QRegularExpression::DotMatchesEverythingOption |
                                                 QRegularExpression::MultilineOption);
    return lastStep.match(trace).captured(1).simplified();
}

bool acceptsAsync(SQLHANDLE connection)
{
    // A driver that succeeds with a warning has put a value of its own in place.
    const Handle statement(SQL_HANDLE_STMT, connection);
    return setAttribute(statement, SQL_ATTR_ASYNC_ENABLE, SQL_ASYNC_ENABLE_ON) == SQL_SUCCESS;
}

} // namespace

Runner::Runner(void* connection) : m_connection(connection), m_overlaps(acceptsAsync(connection)) {}

Result<ResultSet> Runner::run(const QString& sql, const std::stop_token& stop)
{
    const Handle statement(SQL_HANDLE_STMT, m_connection);
    if (!statement) {
        return fail(lastError(SQL_HANDLE_DBC, m_connection));
    }
    setAttribute(statement, SQL_ATTR_NOSCAN, SQL_NOSCAN_ON); // braces in a body are text, not ODBC escapes
    TRY(m_overlaps ? executeAsynchronously(statement, sql, stop) : executeAndWait(statement, sql, stop));
    return readRows(statement, stop);
}

// ODBC has no portable way to be told of the end, so the driver is asked until it has one. Asking costs, and
// so starts when a usual answer is nearly there, and thins out the later this one is.
Status Runner::executeAsynchronously(void* statement, const QString& sql, const std::stop_token& stop)
{
    using namespace std::chrono;
    if (stop.stop_requested()) {
        return fail(cancelled());
    }
    TRY(check(setAttribute(statement, SQL_ATTR_ASYNC_ENABLE, SQL_ASYNC_ENABLE_ON), statement));
    const auto sentAt = steady_clock::now();
    const auto age = [&] { return duration_cast<microseconds>(steady_clock::now() - sentAt); };
    const microseconds usual = m_usualWait;
    bool cancelSent = false;
    SQLRETURN outcome = execute(statement, sql);
    while (outcome == SQL_STILL_EXECUTING) {
        const microseconds waited = age();
        const microseconds pause =
            std::max(usual * 7 / 8 - waited, std::clamp((waited - usual) / 2, waited / 48, waited / 6));
        std::this_thread::sleep_for(std::clamp<microseconds>(pause, 200us, 50ms));
        if (stop.stop_requested() && !std::exchange(cancelSent, true)) {
            SQLCancel(statement);
        }
        outcome = execute(statement, sql);
    }
    TRY(check(outcome, statement));
    // One long statement must not delay the next few.
    m_usualWait = usual == 0us ? age() : (usual * 3 + std::min(age(), usual * 2)) / 4;
    // Otherwise each row and cell could have to be asked for again too.
    return check(setAttribute(statement, SQL_ATTR_ASYNC_ENABLE, SQL_ASYNC_ENABLE_OFF), statement);
}

Error errorFrom(const QString& text)
{
    // Qt joins several messages into one, so tags can come later too. Other brackets there are the account's.
    static const QRegularExpression vendorTags(R"((\A|(?=\[(unixODBC|Snowflake)\]))(\[[^\]]*\])+)");
    const QString heading = "\nerror trace:\n";
    Error error{.message = text.section(heading, 0, 0).remove(vendorTags).simplified(),
                .trace = text.section(heading, 1)};
    // The message can be as bare as "Failed to login", and only the trace says why.
    const QString cause = rootCause(error.trace);
    if (!error.message.contains(cause) && !cause.contains(error.message)) {
        error.message += ": " + cause;
    }
    // A hint may follow.
    if (!error.message.isEmpty() && !QStringView(u".?!").contains(error.message.back())) {
        error.message += '.';
    }
    return error;
}

QStringList installedDrivers()
{
    const Handle environment(SQL_HANDLE_ENV, nullptr);
    SQLSetEnvAttr(environment, SQL_ATTR_ODBC_VERSION, SQLPOINTER(SQL_OV_ODBC3),
                  0); // NOLINT(performance-no-int-to-ptr)
    QStringList names;
    std::array<SQLCHAR, 256> name{};
    std::array<SQLCHAR, 2048> attributes{};
    SQLSMALLINT length = 0;
    while (SQL_SUCCEEDED(SQLDrivers(environment, SQL_FETCH_NEXT, name.data(), SQLSMALLINT(name.size()),
                                    &length, attributes.data(), SQLSMALLINT(attributes.size()), &length))) {
        names.append(QString::fromUtf8(reinterpret_cast<const char*>(name.data())));
    }
    return names;
}

} // namespace snowdesk::odbc
