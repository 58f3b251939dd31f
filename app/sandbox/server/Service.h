#pragma once

#include "app/sandbox/engine/Account.h"
#include "app/sandbox/engine/Rows.h"
#include "app/sandbox/keys/Keys.h"

#include <QCache>
#include <QSet>

#include <atomic>
#include <condition_variable>

namespace snowdesk::sandbox {

struct Credentials {
    QString password;
    QString accessToken;
    KeyPair key;

    bool acceptsJwt(const QString& token) const
    {
        return key.verifies(token, accountName + '.' + userName) ||
               key.verifies(token, accountLocator + '.' + userName);
    }
};

struct Answer {
    Result<Rows> result;
    QString queryId;
    QString type; // as query history names it
};

struct Login {
    Session session;
    QString masterToken = randomSecret();
    bool needsCloudStage = false; // Snowflake's ODBC driver takes no stage that is a local folder
    int expiredWith = 0;          // the code that every later request is refused with
    // Of the latest requests by their ids, for a driver that sends one again. Empty while it runs.
    QCache<QString, std::shared_ptr<std::optional<Answer>>> answers{256};
};

// What the connections' threads share. `mutex` guards all that follows it.
struct Service {
    const Credentials credentials;
    const QString storageToken = randomSecret();
    int port = 0;
    std::atomic<int> latencyMs = 0;

    std::mutex mutex;
    Account account;
    QHash<QString, std::shared_ptr<Login>> logins; // by session token
    QHash<QString, qint64> scopedTokens;           // when each ends
    QSet<QString> renewedTokens;
    QHash<QString, QString> scopedRoles; // by scoped token
    int scopedTokenSeconds = 600;
    QSet<QString> abortedRequests;
    int releases = 0; // how often hanging statements were let go
    std::condition_variable hangsChanged;
};

} // namespace snowdesk::sandbox
