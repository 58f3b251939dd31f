#pragma once

#include "core/streaming/Channel.h"

#include <QUrl>

// Reads the REST API's replies, in each form that its documents and its clients describe.
namespace snowdesk::streaming {

// Where status calls go. It is HTTPS unless the account and the host are both plain HTTP on this machine.
Result<QUrl> readIngestHost(const QByteArray& body, const QUrl& account);

struct ScopedToken {
    QByteArray text;
    Time renewAt = 0;
};

Result<ScopedToken> readScopedToken(const QByteArray& body, Time now);

// Keyed by the names asked for, whatever letter case the reply uses.
Result<Statuses> readStatusReply(const QByteArray& body, const QStringList& names);

// Its code is the HTTP status.
Error readRefusal(int httpStatus, const QByteArray& body);

} // namespace snowdesk::streaming
