#include "core/account/Connection.h"

#include "core/account/AccountErrors.h"
#include "core/account/ReadOnly.h"
#include "core/account/Secrets.h"
#include "core/account/Sessions.h"
#include "core/sql/Names.h"

namespace snowdesk {
namespace {

// An attempt that is bound to be refused says little, and counts towards locking the user out.
Status checkComplete(const Profile& profile)
{
    static const QStringList needingUser = {"snowflake", "snowflake_jwt", "username_password_mfa"};
    if (needingUser.contains(profile.authenticator()) && profile.value("user").isEmpty()) {
        return fail("The connection " + profile.name + " names no user.",
                    "Add a line such as user = \"LOADER\".", profile.place);
    }
    if (const auto secret = neededSecret(profile); secret && profile.value(secret->key).isEmpty()) {
        return fail(QString("The connection %1 needs a %2.").arg(profile.name, secret->title.toLower()),
                    "Enter it when you connect.", profile.place);
    }
    return {};
}

// A driver sends a request again by itself, so an expiry can follow a first one that ran.
Result<ResultSet> sendWrite(Session& session, const QString& sql, const std::stop_token& stop)
{
    Result<ResultSet> result = session.run(sql, stop);
    if (!result && isExpired(result.error())) {
        result.error().code = 0;
    }
    return result;
}

} // namespace

Result<std::shared_ptr<Connection>> Connection::open(const Profile& profile, const std::stop_token& stop)
{
    TRY(checkComplete(profile));
    auto connection = std::make_shared<Connection>(profile);
    TRY_LET(current,
            connection->read("SELECT CURRENT_ACCOUNT(), CURRENT_USER(), CURRENT_ROLE(), CURRENT_WAREHOUSE()",
                             stop));
    const QStringList row = current.rows.value(0);
    connection->m_identity = {row.value(0), row.value(1), row.value(2), row.value(3)};

    // A role that the user lacks does not always fail the sign-in.
    const QString wanted = profile.value("role").remove('"');
    if (!wanted.isEmpty() && wanted.compare(row.value(2), Qt::CaseInsensitive) != 0) {
        return fail(QString("The connection %1 asks for the role %2, but the account gave %3.")
                        .arg(profile.name, wanted, row.value(2)),
                    "Grant the role to the user, or correct its name.", profile.place);
    }
    return connection;
}

Connection::Connection(Profile profile)
    : m_profile(std::move(profile)), m_sessions(std::make_unique<Sessions>(m_profile, m_log))
{
}

Connection::~Connection() = default;

void Connection::onSignedOut(std::function<void(const Error&)> notify)
{
    m_sessions->onSignedOut(std::move(notify));
}

int Connection::width() const
{
    return Sessions::mostInFlight;
}

Result<ResultSet> Connection::read(const QString& sql, const std::stop_token& stop)
{
    if (!onlyReads(sql)) {
        return m_profile.flag("read_only")
                   ? fail(readOnlyRefusal(m_profile))
                   : fail("Only a reviewed step may send a statement that can change the account.");
    }
    const auto attempt = [&] {
        return m_sessions->lend(sessionUseOf(sql), stop,
                                [&](Session& session) { return session.run(sql, stop); });
    };
    const Result<ResultSet> result = attempt();
    return !result && (isExpired(result.error()) || isUnanswered(result.error())) ? attempt() : result;
}

Result<ResultSet> Connection::write(const QString& sql, const std::stop_token& stop)
{
    if (m_profile.flag("read_only")) {
        return fail(readOnlyRefusal(m_profile));
    }
    const SessionUse use = sessionUseOf(sql);
    return m_sessions->lend(use, stop, [&](Session& session) {
        Result<ResultSet> result = sendWrite(session, sql, stop);
        if (!result && use == SessionUse::Alone && !isCancelledUnsent(result.error())) {
            returnToWarehouse(session);
        }
        return result;
    });
}

Result<ResultSet> Connection::runLoad(const QString& sql, const std::stop_token& stop)
{
    if (m_profile.flag("read_only")) {
        return fail(readOnlyRefusal(m_profile));
    }
    const auto send = [&](Session& session) -> Result<ResultSet> {
        // An expiry must show here, where it proves that the load has not run.
        if (const auto alive = session.run("SELECT 1", stop); !alive) {
            Error unsent = isCancelled(alive.error()) ? cancelled() : alive.error();
            unsent.sqlState.clear();
            return fail(unsent);
        }
        Result<ResultSet> result = sendWrite(session, sql, stop);
        if (result || isCancelledUnsent(result.error())) {
            return result;
        }
        // No handler catches a cancel, so the load can have left its transaction open and its warehouse in
        // use. Only the account's own error, which has a number, says that it is no longer running.
        const bool ended = result.error().code != 0 && !isUnanswered(result.error());
        if (!ended || !session.run("ROLLBACK") || !returnToWarehouse(session)) {
            session.end({"The session of the connection " + m_profile.name +
                         " was closed, to be sure that the load in it has stopped."});
        }
        return result;
    };
    const Result<ResultSet> result = m_sessions->lend(SessionUse::Alone, stop, send);
    return !result && isExpired(result.error()) ? m_sessions->lend(SessionUse::Alone, stop, send) : result;
}

bool Connection::returnToWarehouse(Session& session) const
{
    return m_identity.warehouse.isEmpty() ||
           (!session.ending() && session.run("USE WAREHOUSE " + sql::quoteName(m_identity.warehouse)));
}

} // namespace snowdesk
