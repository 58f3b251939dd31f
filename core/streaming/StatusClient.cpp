#include "core/streaming/StatusClient.h"

#include "core/account/AccountErrors.h"
#include "core/base/Json.h"
#include "core/streaming/StoppableLoop.h"

#include <QTimer>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype namesPerBatch = 100;
// Few enough that a pipe which hangs leaves most connections to the others.
constexpr int batchesAtOnce = 5;

QUrl withPath(QUrl address, const QString& path)
{
    address.setPath(path, QUrl::TolerantMode);
    return address;
}

// The API folds names to upper case, so only a name that folding would change is quoted.
QString pathPart(const QString& name)
{
    const bool bare = name == name.toUpper() && !name.contains('.') && !name.contains('"');
    return QUrl::toPercentEncoding(bare ? name : sql::quoteName(name));
}

QString statusPath(const sql::ObjectName& pipe)
{
    return QString("/v2/streaming/databases/%1/schemas/%2/pipes/%3:bulk-channel-status")
        .arg(pathPart(pipe.database), pathPart(pipe.schema), pathPart(pipe.name));
}

bool isBusy(const Error& error)
{
    return error.code == 408 || error.code == 429 || error.code >= 500;
}

StatusClient::Reading failedReading(const HttpReply& reply)
{
    const Error& error = reply.body.error();
    return {fail(error), reply.retryAfter, !isBusy(error) && error.code != 404 && error.code != 410};
}

} // namespace

struct StatusClient::Sweep {
    sql::ObjectName pipe;
    QStringList unasked;
    Done done;
    Reading reading;
    int batchesOut = 0;
};

StatusClient::StatusClient(Profile profile, Time timeLimit) : m_profile(std::move(profile)), m_http(timeLimit)
{
}

void StatusClient::read(const sql::ObjectName& pipe, const QStringList& names, Done done)
{
    const auto sweep = std::make_shared<Sweep>(Sweep{pipe, names, std::move(done)});
    do {
        askNextBatch(sweep);
    } while (sweep->batchesOut < batchesAtOnce && !sweep->unasked.isEmpty());
}

void StatusClient::reach(const std::function<void(const Result<QUrl>&)>& done)
{
    withAccess([this, done](const Result<Access>& access) {
        if (!access) {
            return done(fail(access.error()));
        }
        // Any HTTP status shows that the host resolves and answers, which behind PrivateLink it may not.
        m_http.send({withPath(access->host, "/"), access->token.text},
                    [done, host = access->host](const HttpReply& reply) {
                        done(reply.body || reply.body.error().code >= 400 ? Result<QUrl>(host)
                                                                          : fail(reply.body.error()));
                    });
    });
}

void StatusClient::askNextBatch(const std::shared_ptr<Sweep>& sweep)
{
    const QStringList names = sweep->unasked.mid(0, namesPerBatch);
    sweep->unasked.remove(0, names.size());
    ++sweep->batchesOut;
    askBatch(sweep->pipe, names, true, [this, sweep](const Reading& batch) {
        --sweep->batchesOut;
        if (!batch.statuses) {
            sweep->reading = {batch.statuses, std::max(batch.retryAfter, sweep->reading.retryAfter),
                              batch.refused};
            sweep->unasked.clear();
        } else if (sweep->reading.statuses) {
            sweep->reading.statuses->insert(*batch.statuses);
        }
        if (!sweep->unasked.isEmpty()) {
            askNextBatch(sweep);
        } else if (sweep->batchesOut == 0) {
            sweep->done(sweep->reading);
        }
    });
}

void StatusClient::askBatch(const sql::ObjectName& pipe, const QStringList& names, bool mayRenew,
                            const Done& done)
{
    withAccess([=, this](const Result<Access>& access) {
        if (!access) {
            return done({.statuses = fail(access.error()), .refused = !isBusy(access.error())});
        }
        const HttpCall call{.url = withPath(access->host, statusPath(pipe)),
                            .bearer = access->token.text,
                            .contentType = "application/json",
                            .body = toBytes({{"channel_names", names}})};
        m_http.send(call, [=, this, token = access->token.text](const HttpReply& reply) {
            if (reply.body) {
                const Result<Statuses> statuses = readStatusReply(*reply.body, names);
                return done({.statuses = statuses, .refused = !statuses});
            }
            // After a failover the pipe lives at another host, and the old one answers 404, 410 or not at
            // all.
            const int status = reply.body.error().code;
            if (QList{0, 401, 404, 410}.contains(status) && m_access && m_access->token.text == token) {
                m_access.reset();
            }
            status == 401 && mayRenew ? askBatch(pipe, names, false, done) : done(failedReading(reply));
        });
    });
}

void StatusClient::withAccess(Granted granted)
{
    if (m_access && currentTime() < m_access->token.renewAt) {
        return granted(*m_access);
    }
    m_awaitingAccess.append(std::move(granted));
    if (m_awaitingAccess.size() == 1) {
        if (const Status asked = askForHost(); !asked) {
            QTimer::singleShot(0, &m_http, [this, asked] { grant(fail(asked.error())); });
        }
    }
}

Status StatusClient::askForHost()
{
    TRY_LET(account, m_profile.url());
    TRY_LET(credential, Credential::of(m_profile));
    m_http.send({withPath(account, "/v2/streaming/hostname"), credential.bearer, credential.tokenType},
                [this, account, credential](const HttpReply& reply) {
                    const Result<QUrl> host =
                        reply.body ? readIngestHost(*reply.body, account) : fail(reply.body.error());
                    host ? askForToken(account, *host, credential) : grant(fail(host.error()));
                });
    return {};
}

void StatusClient::askForToken(const QUrl& account, const QUrl& host, const Credential& credential)
{
    m_http.send({withPath(account, "/oauth/token"), credential.bearer, credential.tokenType,
                 "application/x-www-form-urlencoded", credential.exchangeForm(host)},
                [this, host](const HttpReply& reply) {
                    const Result<ScopedToken> token =
                        reply.body ? readScopedToken(*reply.body, currentTime()) : fail(reply.body.error());
                    token ? grant(Access{host, *token}) : grant(fail(token.error()));
                });
}

void StatusClient::grant(const Result<Access>& access)
{
    m_access = access ? std::optional(*access) : std::nullopt;
    for (const Granted& granted : std::exchange(m_awaitingAccess, {})) {
        granted(access);
    }
}

QList<Result<Statuses>> readStatuses(const Profile& profile, const QList<StatusQuery>& queries,
                                     const std::stop_token& stop)
{
    QList<Result<Statuses>> answers(queries.size(), fail(cancelled()));
    qsizetype awaited = queries.size();
    StoppableLoop loop(stop);
    StatusClient client(profile);
    for (qsizetype index = 0; index < queries.size(); ++index) {
        client.read(queries[index].pipe, queries[index].names,
                    [&, index](const StatusClient::Reading& reading) {
                        answers[index] = reading.statuses;
                        if (--awaited == 0) {
                            loop.quit();
                        }
                    });
    }
    if (awaited > 0) {
        loop.exec();
    }
    return answers;
}

Result<QUrl> reachIngestHost(const Profile& profile, const std::stop_token& stop)
{
    Result<QUrl> answer = fail(cancelled());
    StoppableLoop loop(stop);
    StatusClient client(profile);
    client.reach([&](const Result<QUrl>& host) {
        answer = host;
        loop.quit();
    });
    loop.exec();
    return answer;
}

} // namespace snowdesk::streaming
