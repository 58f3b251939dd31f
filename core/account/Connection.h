#pragma once

#include "core/account/Profile.h"
#include "core/account/ResultSet.h"
#include "core/account/StatementLog.h"

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

namespace snowdesk {

class Session;

// Who the account says we are, which is not always who the profile asked to be.
struct Identity {
    QString account;
    QString user;
    QString role;
    QString warehouse;

    bool operator==(const Identity&) const = default;
};

// A signed-in profile: a pool of sessions that any number of threads may use at once.
class Connection {
public:
    static Result<std::shared_ptr<Connection>> open(const Profile& profile, const std::stop_token& stop = {});
    explicit Connection(Profile profile);
    ~Connection();

    const Profile& profile() const { return m_profile; }
    const Identity& identity() const { return m_identity; }
    const StatementLog& log() const { return m_log; }

    // Where signing in again would open a browser or ring a phone, an expired session is not renewed. Every
    // statement then fails, and `notify` is called once, on whichever thread found out.
    void onSignedOut(std::function<void()> notify);

    // How many statements can run at once: one, where each further sign-in could prompt the user.
    int width() const { return m_profile.promptsAtSignIn() ? 1 : 24; }

    // For statements that change nothing, and so can be sent again when a session is lost.
    Result<ResultSet> read(const QString& sql, const std::stop_token& stop = {});

    // For the plan executor alone. Sent again only when the account said that it did not run.
    Result<ResultSet> write(const QString& sql, const std::stop_token& stop = {});

private:
    Result<ResultSet> run(const QString& sql, const std::stop_token& stop, bool (*retries)(const Error&));
    Result<std::unique_ptr<Session>> take(const std::stop_token& stop);
    void giveBack(std::unique_ptr<Session> session);

    Profile m_profile;
    Identity m_identity;
    StatementLog m_log;
    std::function<void()> m_notifySignedOut;
    bool m_signedOut = false;
    std::mutex m_mutex;
    std::condition_variable_any m_returned;
    std::vector<std::unique_ptr<Session>> m_idle;
    int m_signedIn = 0; // idle or not
    int m_busy = 0;     // running a statement, or signing in
    int m_mostBusy = width();
};

} // namespace snowdesk
