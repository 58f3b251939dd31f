#include "core/account/Session.h"

#include "core/account/AccountErrors.h"
#include "core/account/ConnectionString.h"
#include "core/account/Odbc.h"

#include <QRegularExpression>
#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>

namespace snowdesk {
namespace {

Error signInError(const Profile& profile, const QSqlError& cause)
{
    static const QRegularExpression vendorTags(R"((\[[^\]]*\])+\s*)");
    QString reason = cause.databaseText().remove(vendorTags).simplified();
    for (const char* key : {"password", "token", "private_key_file_pwd", "oauth_client_secret"}) {
        if (!profile.value(key).isEmpty()) {
            reason.replace(profile.value(key), "***");
        }
    }
    const int code = cause.nativeErrorCode().section(';', 0, 0).toInt();
    const bool refused = code >= 390100 && code < 395000;
    return {QString("Cannot sign in with the connection %1: %2").arg(profile.name, reason),
            refused ? "Check its user and its password, key or token."
                    : "Check its account, host and key file, and that this machine can reach the account.",
            profile.place, code};
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(const Profile& profile)
{
    TRY_LET(address, ConnectionString::from(profile));
    auto session = std::make_unique<Session>();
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
    Result<ResultSet> result = odbc::run(m_handle, sql, stop);
    if (!result && (isExpired(result.error()) || isUnanswered(result.error()))) {
        m_usable = false;
    }
    return result;
}

} // namespace snowdesk
