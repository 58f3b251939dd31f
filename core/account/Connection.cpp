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

void Connection::onSignedOut(std::function<void()> notify)
{
    m_sessions->onSignedOut(std::move(notify));
}

int Connection::width() const
{
    return Sessions::mostInFlight;
}

Result<ResultSet> Connection::read(const QString& sql, const std::stop_token& stop)
{
    return run(sql, stop, false);
}

Result<ResultSet> Connection::write(const QString& sql, const std::stop_token& stop)
{
    return run(sql, stop, true);
}

Result<ResultSet> Connection::run(const QString& sql, const std::stop_token& stop, bool writes)
{
    if (m_profile.flag("read_only") && !onlyReads(sql)) {
        return fail(readOnlyRefusal(m_profile));
    }
    const SessionUse use = sessionUseOf(sql);
    const auto send = [&](Session& session) {
        Result<ResultSet> result = session.run(sql, stop);
        if (!result && writes && use == SessionUse::Alone && !tidyAfter(result.error(), session)) {
            session.abandon();
        }
        return result;
    };
    Result<ResultSet> result = m_sessions->lend(use, stop, send);
    const bool again = !result && (isExpired(result.error()) || (!writes && isUnanswered(result.error())));
    return again ? m_sessions->lend(use, stop, send) : result;
}

// No handler catches a cancel, so a call that failed can leave its transaction open and its warehouse in use.
// One that went unanswered may still be running, and then nothing makes the session fit for the next.
bool Connection::tidyAfter(const Error& failure, Session& session) const
{
    if (isCancelledUnsent(failure)) {
        return true;
    }
    return session.usable() && !isUnanswered(failure) && session.run("ROLLBACK") &&
           (m_identity.warehouse.isEmpty() ||
            session.run("USE WAREHOUSE " + sql::quoteName(m_identity.warehouse)));
}

} // namespace snowdesk
