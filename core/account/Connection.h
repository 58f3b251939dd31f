#pragma once

#include "core/account/Profile.h"
#include "core/account/ResultSet.h"
#include "core/account/StatementLog.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace snowdesk {

class Session;
class Sessions;
namespace test {
class Writer;
}

// Who the account says we are, which is not always who the profile asked to be.
struct Identity {
    QString account;
    QString user;
    QString role;
    QString warehouse;

    bool operator==(const Identity&) const = default;
};

// A signed-in profile: any number of threads may send statements at once. Their round trips overlap on
// one sign-in.
class Connection {
public:
    static Result<std::shared_ptr<Connection>> open(const Profile& profile, const std::stop_token& stop = {});
    explicit Connection(Profile profile);
    ~Connection();

    const Profile& profile() const { return m_profile; }
    const Identity& identity() const { return m_identity; }
    const StatementLog& log() const { return m_log; }

    // `notify` is called, on whichever thread found out, when the session has ended and only the user can
    // sign in again: doing so could open a browser or ring a phone, or was refused.
    void onSignedOut(std::function<void(const Error& reason)> notify);

    // How many statements are worth sending at once.
    int width() const;
    // How many of those can be calls. Each needs a session to itself, and some room is left for listings.
    int callsAtOnce() const { return m_profile.promptsAtSignIn() ? 1 : 24; }

    // Takes only statements that change nothing, and so can be sent again when a reply is lost. Any other is
    // a step of a plan.
    Result<ResultSet> read(const QString& sql, const std::stop_token& stop = {});

private:
    friend class StepSender;
    friend class test::Writer;

    // Never sent again. An expiry that it meets counts as no answer.
    Result<ResultSet> write(const QString& sql, const std::stop_token& stop = {});

    // The same for a load, which may switch the warehouse and open a transaction.
    // Unless the account confirms that it has ended, its session is closed, which ends it and rolls it back.
    Result<ResultSet> runLoad(const QString& sql, const std::stop_token& stop = {});

    bool returnToWarehouse(Session& session) const;

    Profile m_profile;
    Identity m_identity;
    StatementLog m_log;
    std::unique_ptr<Sessions> m_sessions;
};

} // namespace snowdesk
