#pragma once

#include "core/account/NamedDatabase.h"
#include "core/account/Profile.h"
#include "core/account/ResultSet.h"

#include <memory>
#include <stop_token>

namespace snowdesk {

// One sign-in. It runs one statement at a time, from any thread.
class Session {
public:
    static Result<std::unique_ptr<Session>> open(const Profile& profile);

    Result<ResultSet> run(const QString& sql, const std::stop_token& stop = {});

    // False once the session has expired or stopped answering.
    bool usable() const { return m_usable; }

private:
    NamedDatabase m_database{"QODBC"};
    void* m_handle = nullptr;
    bool m_usable = true;
};

} // namespace snowdesk
