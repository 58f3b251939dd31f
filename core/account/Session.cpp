#include "core/account/Session.h"

#include "core/account/AccountErrors.h"
#include "core/account/ConnectionString.h"
#include "core/account/Odbc.h"
#include "core/account/ReadOnly.h"
#include "core/account/Secrets.h"
#include "core/account/StatementLog.h"

#include <QRegularExpression>
#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>

namespace snowdesk {
namespace {

Error signInError(const Profile& profile, const QSqlError& cause)
{
    static const QRegularExpression vendorTags(R"((\[[^\]]*\])+\s*)");
    const QString reason = withoutSecrets(cause.databaseText(), profile).remove(vendorTags).simplified();
    const int code = cause.nativeErrorCode().section(';', 0, 0).toInt();
    const bool refused = isRefusedSignIn({.code = code});
    return {QString("Cannot sign in with the connection %1: %2").arg(profile.name, reason),
            refused ? "Check its user and its password, key or token."
                    : "Check its account, host and key file, and that this machine can reach the account.",
            profile.place, code};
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
        return fail(signInError(profile, database.lastError()));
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
