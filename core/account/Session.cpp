#include "core/account/Session.h"

#include "core/account/AccountErrors.h"
#include "core/account/ConnectionString.h"
#include "core/account/StatementLog.h"

#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>

namespace snowdesk {
namespace {

QString signInHint(const Profile& profile, const Error& error)
{
    const QString method = profile.authenticator();
    const QString secret = method == u"snowflake_jwt"                               ? "key"
                           : method == u"oauth" || method.endsWith(u"token")        ? "token"
                           : method == u"snowflake" || method.contains(u"password") ? "password"
                                                                                    : "way of signing in";
    if (isRefusedSignIn(error)) {
        return "Check its user and its " + secret + '.';
    }
    // The driver manager's own refusals have no code, and Qt drops their SQLSTATE.
    return error.message.contains("Can't open lib")
               ? "The ODBC driver cannot be loaded. Install it again from " + odbcDownloadPage().toString()
               : QString(secret == u"key" ? "Check its key, account and host"
                                          : "Check its account and host") +
                     ", and that this machine can reach the account.";
}

Error signInError(const Profile& profile, const QStringList& secrets, const QSqlError& cause)
{
    QString reason = cause.databaseText();
    for (const QString& secret : secrets) {
        reason.replace(secret, "***");
    }
    Error error = odbc::errorFrom(reason);
    error.message = QString("Cannot sign in with the connection %1: %2").arg(profile.name, error.message);
    error.place = profile.place;
    error.code = cause.nativeErrorCode().section(';', 0, 0).toInt();
    error.hint = signInHint(profile, error);
    return error;
}

// Snowflake's open-source driver reports an expired sign-in as 28000, with no code. The other codes are
// those of an expired ID or OAuth token.
bool endsTheSession(const Error& error)
{
    static const QList<int> expiredTokens = {390195, 390303, 390318};
    return isExpired(error) || error.sqlState == u"28000" || error.sqlState == u"08003" ||
           expiredTokens.contains(error.code);
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(const Profile& profile, StatementLog& log)
{
    TRY_LET(address, ConnectionString::from(profile));
    auto session = std::make_unique<Session>(profile.name, log);
    QSqlDatabase& database = *session->m_database;
    if (!database.isValid()) {
        return fail("Qt's ODBC plug-in is not installed.", "Install the package libqt6sql6-odbc.");
    }
    database.setDatabaseName(address.databaseName);
    database.setUserName(address.userName);
    database.setConnectOptions("SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3");
    if (!database.open()) {
        return fail(signInError(profile, address.secrets, database.lastError()));
    }
    session->m_runner.emplace(*static_cast<void* const*>(database.driver()->handle().constData()));
    // The thread that signed in may end before the session does.
    database.driver()->moveToThread(nullptr);
    return session;
}

Result<ResultSet> Session::run(const QString& sql, const std::stop_token& stop)
{
    const QDateTime sentAt = QDateTime::currentDateTimeUtc();
    Result<ResultSet> result = m_runner->run(sql, stop);
    if (!result && endsTheSession(result.error())) {
        end({"The session of the connection " + m_name + " has expired."});
        result.error().code = signInExpired;
        result.error().sqlState = "08003";
    }
    const Error error = result ? Error() : result.error();
    m_log.add({0, sentAt, sql, sentAt.msecsTo(QDateTime::currentDateTimeUtc()), error.message, error.trace});
    return result;
}

std::optional<Error> Session::ending() const
{
    const std::scoped_lock lock(m_mutex);
    return m_ending;
}

void Session::end(const Error& reason)
{
    const std::scoped_lock lock(m_mutex);
    m_ending = m_ending.value_or(reason);
}

} // namespace snowdesk
