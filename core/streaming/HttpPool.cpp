#include "core/streaming/HttpPool.h"

#include "core/base/Files.h"
#include "core/streaming/Replies.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace snowdesk::streaming {
namespace {

constexpr int callsPerLane = 6;
constexpr qint64 replySizeLimit = 4 * megabyte;
constexpr const char* abandonedBecause = "abandonedBecause";

QNetworkRequest requestFor(const HttpCall& call)
{
    QNetworkRequest request(call.url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setRawHeader("Authorization", "Bearer " + call.bearer);
    request.setRawHeader("Accept", "*/*"); // required, and some replies are bare text
    request.setRawHeader("User-Agent", "Snowdesk/" SNOWDESK_VERSION);
    // A null value sets no header.
    request.setRawHeader("X-Snowflake-Authorization-Token-Type", call.tokenType);
    request.setRawHeader("Content-Type", call.contentType);
    return request;
}

void abandon(QNetworkReply* reply, const QString& reason)
{
    reply->setProperty(abandonedBecause, reason);
    reply->abort();
}

Result<QByteArray> bodyOf(QNetworkReply& reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (const QVariant reason = reply.property(abandonedBecause); reason.isValid()) {
        return fail(reason.toString());
    }
    if (status >= 300) {
        return fail(readRefusal(status, reply.readAll()));
    }
    if (reply.error() != QNetworkReply::NoError) {
        return fail(QString("Cannot reach %1: %2.").arg(reply.url().host(), reply.errorString()),
                    "Over PrivateLink the ingest host needs a DNS record of its own.");
    }
    return reply.readAll();
}

} // namespace

void HttpPool::send(HttpCall call, Done done)
{
    m_waiting.emplace_back(std::move(call), std::move(done));
    startWaitingCalls();
}

void HttpPool::startWaitingCalls()
{
    for (Lane& lane : m_lanes) {
        while (lane.calls < callsPerLane && !m_waiting.empty()) {
            start(lane, m_waiting.front().first, m_waiting.front().second);
            m_waiting.pop_front();
        }
    }
}

void HttpPool::start(Lane& lane, const HttpCall& call, const Done& done)
{
    if (!lane.manager) {
        lane.manager = new QNetworkAccessManager(this);
    }
    ++lane.calls;
    QNetworkReply* reply = call.body.isEmpty() ? lane.manager->get(requestFor(call))
                                               : lane.manager->post(requestFor(call), call.body);
    // Qt's own timeout starts again with each byte, so a reply that trickles would never end.
    QTimer::singleShot(int(m_timeLimit), reply, [reply, limit = m_timeLimit] {
        abandon(reply, "No answer came within " + spoken(limit) + '.');
    });
    reply->setReadBufferSize(2 * replySizeLimit);
    connect(reply, &QNetworkReply::readyRead, this, [reply] {
        if (reply->bytesAvailable() > replySizeLimit) {
            abandon(reply, QString("The reply is larger than %1 MB.").arg(replySizeLimit / megabyte));
        }
    });
    connect(reply, &QNetworkReply::finished, this, [this, &lane, reply, done] {
        reply->disconnect(this);
        reply->deleteLater();
        --lane.calls;
        startWaitingCalls();
        done({bodyOf(*reply), reply->rawHeader("Retry-After").toInt() * oneSecond});
    });
}

} // namespace snowdesk::streaming
