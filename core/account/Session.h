#pragma once

#include "core/account/NamedDatabase.h"
#include "core/account/Profile.h"
#include "core/account/ResultSet.h"

#include <memory>
#include <stop_token>

namespace snowdesk {

class StatementLog;

// One sign-in. It runs one statement at a time, from any thread. Every statement passes through here, so
// this is where they are logged, and where a read-only connection stops writes.
class Session {
public:
    // `profile` and `log` must outlive the session.
    static Result<std::unique_ptr<Session>> open(const Profile& profile, StatementLog& log);
    Session(const Profile& profile, StatementLog& log) : m_profile(profile), m_log(log) {}

    Result<ResultSet> run(const QString& sql, const std::stop_token& stop = {});

    // False once the account has ended the session. A lost reply does not end it.
    bool usable() const { return m_usable; }

private:
    const Profile& m_profile;
    StatementLog& m_log;
    NamedDatabase m_database{"QODBC"};
    void* m_handle = nullptr;
    bool m_usable = true;
};

} // namespace snowdesk
