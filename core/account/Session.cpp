#include "core/account/Session.h"

#include "core/account/AccountErrors.h"
#include "core/account/ConnectionString.h"
#include "core/account/Odbc.h"
#include "core/account/ReadOnly.h"
#include "core/account/StatementLog.h"

#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>

namespace snowdesk {
namespace {

QString signInHint(const Error& error)
{
    if (isRefusedSignIn(error)) {
        return "Check its user and its password, key or token.";
    }
    // The driver manager's own refusals have no code, and Qt drops their SQLSTATE.
    return error.message.contains("Can't open lib")
               ? "The ODBC driver cannot be loaded. Install it again from " + odbcDownloadPage().toString()
               : "Check its account, host and key file, and that this machine can reach the account.";
}

Error signInError(const Profile& profile, const QStringList& secrets, const QSqlError& cause)
{
    QString reason = cause.databaseText();
    for (const QString& secret : secrets) {
        reason.replace(secret, "***");
    }
    Error error{.message = QString("Cannot sign in with the connection %1: %2")
                               .arg(profile.name, odbc::plainMessage(reason)),
                .place = profile.place,
                .code = cause.nativeErrorCode().section(';', 0, 0).toInt()};
    error.hint = signInHint(error);
    return error;
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(const Profile& profile, StatementLog& log)
{
    TRY_LET(address, ConnectionString::from(profile));
    auto session = std::make_unique<Session>(profile, log);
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
    session->m_handle = *static_cast<void* const*>(database.driver()->handle().constData());
    // The thread that signed in may end before the session does.
    database.driver()->moveToThread(nullptr);
    return session;
}

Result<ResultSet> Session::run(const QString& sql, const std::stop_token& stop)
{
    if (m_profile.flag("read_only") && !onlyReads(sql)) {
        return fail(readOnlyRefusal(m_profile));
    }
    const QDateTime sentAt = QDateTime::currentDateTimeUtc();
    Result<ResultSet> result = odbc::run(m_handle, sql, stop);
    m_log.add({0, sentAt, sql, sentAt.msecsTo(QDateTime::currentDateTimeUtc()),
               result ? QString() : result.error().message});
    if (!result && (isExpired(result.error()) || result.error().sqlState == u"08003")) {
        m_usable = false;
    }
    return result;
}

} // namespace snowdesk
