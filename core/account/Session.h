#pragma once

#include "core/account/NamedDatabase.h"
#include "core/account/Odbc.h"
#include "core/account/Profile.h"

#include <memory>
#include <mutex>
#include <stop_token>

namespace snowdesk {

class StatementLog;

// One sign-in. Any thread may run a statement on it, and several at once if it `overlaps`. Every statement
// passes through here, so this is where they are logged.
class Session {
public:
    // `log` must outlive the session.
    static Result<std::unique_ptr<Session>> open(const Profile& profile, StatementLog& log);
    Session(QString name, StatementLog& log) : m_name(std::move(name)), m_log(log) {}

    Result<ResultSet> run(const QString& sql, const std::stop_token& stop = {});
    bool overlaps() const { return m_runner->overlaps(); }

    // Why nothing more may be sent on it, once that is so. A lost reply does not end it.
    std::optional<Error> ending() const;
    // The first reason stands.
    void end(const Error& reason);

private:
    QString m_name; // of its connection
    StatementLog& m_log;
    NamedDatabase m_database{"QODBC"};
    std::optional<odbc::Runner> m_runner;
    mutable std::mutex m_mutex;
    std::optional<Error> m_ending;
};

} // namespace snowdesk
