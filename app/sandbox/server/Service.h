#pragma once

#include "app/sandbox/engine/Account.h"
#include "app/sandbox/keys/Keys.h"

#include <QSet>

#include <atomic>
#include <condition_variable>

namespace snowdesk::sandbox {

struct Credentials {
    QString password;
    QString accessToken;
    KeyPair key;

    bool acceptsJwt(const QString& token) const { return key.verifies(token, accountName + '.' + userName); }
};

struct Login {
    Session session;
    int expiredWith = 0; // the code that every later request is refused with
};

// What the connections' threads share. `mutex` guards all that follows it.
struct Service {
    const Credentials credentials;
    int port = 0;
    std::atomic<int> latencyMs = 0;

    std::mutex mutex;
    Account account;
    QHash<QString, std::shared_ptr<Login>> logins; // by session token
    QHash<QString, qint64> scopedTokens;           // when each ends
    QHash<QString, QString> scopedRoles;           // by scoped token
    int scopedTokenSeconds = 600;
    QSet<QString> abortedRequests;
    int releases = 0; // how often hanging statements were let go
    std::condition_variable hangsChanged;
};

} // namespace snowdesk::sandbox
