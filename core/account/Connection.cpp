#include "core/account/Connection.h"

#include "core/account/AccountErrors.h"
#include "core/account/Secrets.h"
#include "core/account/Session.h"
#include "core/base/Parallel.h"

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

Connection::Connection(Profile profile) : m_profile(std::move(profile)) {}

Connection::~Connection()
{
    // Each sign-out is a round trip.
    std::ignore = forEachIndex(qsizetype(m_idle.size()), width(), [this](qsizetype index) {
        m_idle[size_t(index)].reset();
        return Status();
    });
}

Result<ResultSet> Connection::read(const QString& sql, const std::stop_token& stop)
{
    return run(sql, stop, [](const Error& error) { return isExpired(error) || isUnanswered(error); });
}

Result<ResultSet> Connection::write(const QString& sql, const std::stop_token& stop)
{
    return run(sql, stop, isExpired);
}

Result<ResultSet> Connection::run(const QString& sql, const std::stop_token& stop,
                                  bool (*retries)(const Error&))
{
    const auto attempt = [&]() -> Result<ResultSet> {
        TRY_LET(session, take(stop));
        Result<ResultSet> result = session->run(sql, stop);
        giveBack(std::move(session));
        return result;
    };
    Result<ResultSet> result = attempt();
    return !result && retries(result.error()) ? attempt() : result;
}

void Connection::onSignedOut(std::function<void()> notify)
{
    const std::scoped_lock lock(m_mutex);
    m_notifySignedOut = std::move(notify);
}

Result<std::unique_ptr<Session>> Connection::take(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    while (m_returned.wait(lock, stop, [this] { return m_busy < m_mostBusy; }) && !stop.stop_requested()) {
        if (m_signedOut) {
            return fail(Error{.message = "The session of the connection " + m_profile.name + " has expired.",
                              .hint = "Sign in again.",
                              .code = 390114});
        }
        ++m_busy;
        if (!m_idle.empty()) {
            std::unique_ptr<Session> session = std::move(m_idle.back());
            m_idle.pop_back();
            return session;
        }
        lock.unlock();
        auto opened = Session::open(m_profile, m_log);
        lock.lock();
        if (opened) {
            ++m_signedIn;
            return opened;
        }
        --m_busy;
        m_returned.notify_all();
        if (m_signedIn == 0 || !isRefusedSignIn(opened.error())) {
            return opened;
        }
        // An OAuth token expires within minutes, and the sessions that it opened go on working.
        m_mostBusy = m_signedIn;
    }
    return fail(cancelled());
}

void Connection::giveBack(std::unique_ptr<Session> session)
{
    std::vector<std::unique_ptr<Session>> lost;
    const std::scoped_lock lock(m_mutex);
    --m_busy;
    if (session->usable()) {
        m_idle.push_back(std::move(session));
    } else {
        // Whatever ended this session has probably ended the idle ones too.
        lost.swap(m_idle);
        m_signedIn -= int(lost.size()) + 1;
        m_mostBusy = width();
        m_signedOut = m_profile.promptsAtSignIn();
        if (m_signedOut && m_notifySignedOut) {
            m_notifySignedOut();
        }
    }
    m_returned.notify_all();
}

} // namespace snowdesk
