#pragma once

#include "core/streaming/Credential.h"
#include "core/streaming/HttpPool.h"
#include "core/streaming/Replies.h"

#include <memory>
#include <stop_token>

namespace snowdesk::streaming {

// Reads channel statuses over REST. It needs an event loop, and makes three kinds of call:
// for the ingest host, for a token, and for statuses.
class StatusClient {
public:
    struct Reading {
        Result<Statuses> statuses;
        Time retryAfter = 0;  // how long the account asked us to wait
        bool refused = false; // waiting will not mend it, as it may a busy account or a moved pipe
    };
    using Done = std::function<void(const Reading&)>;

    explicit StatusClient(Profile profile, Time timeLimit = 10 * oneSecond);

    // Asks in concurrent batches. `done` runs once, later, unless the client has gone.
    void read(const sql::ObjectName& pipe, const QStringList& names, Done done);

    // Goes as far as a token and one empty request to the ingest host, and gives that host.
    void reach(const std::function<void(const Result<QUrl>&)>& done);

private:
    struct Sweep;
    struct Access {
        QUrl host;
        ScopedToken token;
    };
    using Granted = std::function<void(const Result<Access>&)>;

    void askNextBatch(const std::shared_ptr<Sweep>& sweep);
    void askBatch(const sql::ObjectName& pipe, const QStringList& names, bool mayRenew, const Done& done);
    void withAccess(Granted granted);
    Status askForHost();
    void askForToken(const QUrl& account, const QUrl& host, const Credential& credential);
    void grant(const Result<Access>& access);

    Profile m_profile;
    std::optional<Access> m_access;
    QList<Granted> m_awaitingAccess;
    HttpPool m_http;
};

struct StatusQuery {
    sql::ObjectName pipe;
    QStringList names;
};

// An answer for each query, on one token, waited for. For a worker thread or the command line.
QList<Result<Statuses>> readStatuses(const Profile& profile, const QList<StatusQuery>& queries,
                                     const std::stop_token& stop = {});

// StatusClient::reach, waited for.
Result<QUrl> reachIngestHost(const Profile& profile, const std::stop_token& stop = {});

} // namespace snowdesk::streaming
