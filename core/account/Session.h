#pragma once

#include "core/account/NamedDatabase.h"
#include "core/account/Odbc.h"
#include "core/account/Profile.h"

#include <memory>
#include <stop_token>

namespace snowdesk {

class StatementLog;

// One sign-in. Any thread may run a statement on it, and several at once if it `overlaps`. Every statement
// passes through here, so this is where they are logged.
class Session {
public:
    // `log` must outlive the session.
    static Result<std::unique_ptr<Session>> open(const Profile& profile, StatementLog& log);
    explicit Session(StatementLog& log) : m_log(log) {}

    Result<ResultSet> run(const QString& sql, const std::stop_token& stop = {});
    bool overlaps() const { return m_runner->overlaps(); }

    // False once the account has ended the session, or it was abandoned. A lost reply does not end it.
    bool usable() const { return m_usable; }
    void abandon() { m_usable = false; }

private:
    StatementLog& m_log;
    NamedDatabase m_database{"QODBC"};
    std::optional<odbc::Runner> m_runner;
    std::atomic<bool> m_usable = true;
};

} // namespace snowdesk
