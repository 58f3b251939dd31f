#pragma once

#include "core/base/Result.h"
#include "core/streaming/Time.h"

#include <QObject>
#include <QUrl>

#include <deque>
#include <functional>

class QNetworkAccessManager;

namespace snowdesk::streaming {

// A GET, or with a body a POST. There is no PUT or DELETE: those open and drop channels.
struct HttpCall {
    QUrl url;
    QByteArray bearer;
    QByteArray tokenType;
    QByteArray contentType;
    QByteArray body;
};

struct HttpReply {
    Result<QByteArray> body; // an error's code is the HTTP status, or 0 when none came
    Time retryAfter = 0;
};

// Runs many calls at once, each within a time and a size limit. It follows no redirect.
class HttpPool : public QObject {
public:
    using Done = std::function<void(const HttpReply&)>;

    explicit HttpPool(Time timeLimit) : m_timeLimit(timeLimit) {}

    // `done` runs later on this thread, and never once the pool is gone.
    void send(HttpCall call, Done done);

private:
    // Qt 6.4 opens at most six connections to a host for each manager.
    struct Lane {
        QNetworkAccessManager* manager = nullptr;
        int calls = 0;
    };

    void startWaitingCalls();
    void start(Lane& lane, const HttpCall& call, const Done& done);

    Time m_timeLimit;
    std::array<Lane, 8> m_lanes;
    std::deque<std::pair<HttpCall, Done>> m_waiting;
};

} // namespace snowdesk::streaming
