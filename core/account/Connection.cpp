#include "core/account/Connection.h"

#include "core/account/AccountErrors.h"
#include "core/account/Session.h"
#include "core/base/Parallel.h"

namespace snowdesk {

Result<std::shared_ptr<Connection>> Connection::open(const Profile& profile)
{
    auto connection = std::make_shared<Connection>(profile);
    TRY_LET(current, connection->read(
                         "SELECT CURRENT_ACCOUNT(), CURRENT_USER(), CURRENT_ROLE(), CURRENT_WAREHOUSE()"));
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
        TRY_LET(session, lease(stop));
        return session->run(sql, stop);
    };
    Result<ResultSet> result = attempt();
    return !result && retries(result.error()) ? attempt() : result;
}

void Connection::onSignedOut(std::function<void()> notify)
{
    const std::scoped_lock lock(m_mutex);
    m_notifySignedOut = std::move(notify);
}

Result<Connection::Lease> Connection::lease(const std::stop_token& stop)
{
    std::unique_ptr<Session> session;
    {
        std::unique_lock lock(m_mutex);
        if (!m_returned.wait(lock, stop, [this] { return m_leased < width(); })) {
            return fail(cancelled());
        }
        if (m_signedOut) {
            return fail(Error{"The session of the connection " + m_profile.name + " has expired.",
                              "Sign in again.",
                              {},
                              390114});
        }
        ++m_leased;
        if (!m_idle.empty()) {
            session = std::move(m_idle.back());
            m_idle.pop_back();
        }
    }
    if (!session) {
        auto opened = Session::open(m_profile, m_log);
        if (!opened) {
            giveBack(nullptr);
            return fail(opened.error());
        }
        session = std::move(*opened);
    }
    return Lease(session.release(), [this](Session* used) { giveBack(std::unique_ptr<Session>(used)); });
}

void Connection::giveBack(std::unique_ptr<Session> session)
{
    std::vector<std::unique_ptr<Session>> lost;
    const std::scoped_lock lock(m_mutex);
    --m_leased;
    if (session && session->usable()) {
        m_idle.push_back(std::move(session));
    } else if (session) {
        // Whatever ended this session has probably ended the idle ones too.
        lost.swap(m_idle);
        m_signedOut = m_profile.promptsAtSignIn();
        if (m_signedOut && m_notifySignedOut) {
            m_notifySignedOut();
        }
    }
    m_returned.notify_all();
}

} // namespace snowdesk
