#pragma once

#include "core/account/Session.h"
#include "core/account/SessionUse.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace snowdesk {

// Finds each statement a session. One sign-in carries them all, except that a statement waits while another
// is alone on it. Where signing in is silent, it gets a further session instead.
class Sessions {
public:
    static constexpr int mostInFlight = 32;

    // `profile` and `log` must outlive this.
    Sessions(const Profile& profile, StatementLog& log) : m_profile(profile), m_log(log) {}
    ~Sessions();
    Q_DISABLE_COPY_MOVE(Sessions)

    // Waits for a session that admits the use, and lends it to `work`.
    Result<ResultSet> lend(SessionUse use, const std::stop_token& stop,
                           const std::function<Result<ResultSet>(Session&)>& work);

    void onSignedOut(std::function<void(const Error&)> notify);

private:
    struct Seat {
        std::unique_ptr<Session> session;
        int running = 0;
        int sharing = 0;
        bool claimed = false; // by a statement that is alone, or waits for those sharing to end
    };
    using Lock = std::unique_lock<std::mutex>;

    Result<std::shared_ptr<Seat>> take(SessionUse use, Lock& lock, const std::stop_token& stop);
    std::shared_ptr<Seat> freeSeat(SessionUse use) const;
    bool maySignIn(SessionUse use) const;
    Status signIn(Lock& lock);
    void notifySignedOut(const Error& reason) const;

    const Profile& m_profile;
    StatementLog& m_log;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::vector<std::shared_ptr<Seat>> m_seats;
    int m_inFlight = 0;
    int m_signingIn = 0;
    bool m_mayAddSessions = !m_profile.promptsAtSignIn();
    std::optional<Error> m_signedOut;             // why, where only the user can sign in again
    std::shared_ptr<const Error> m_latestFailure; // of signing in
    std::function<void(const Error&)> m_notifySignedOut;
};

} // namespace snowdesk
