#pragma once

#include "core/sql/Names.h"
#include "core/streaming/Time.h"

#include <QHash>

namespace snowdesk::streaming {

// A number that the account may not give. Unknown is never shown as 0.
using Count = std::optional<qint64>;

// Every pipe has this implicit channel. It has counters, but never an offset.
constexpr QStringView elasticName = u"ELASTIC";

// What channels belong to: a pipe, or for the classic architecture a table.
struct Parent {
    sql::ObjectName name;
    bool classic = false;

    // A pipe and a table may share a name.
    QString key() const { return (classic ? "table " : "pipe ") + name.sql(); }
    bool operator==(const Parent&) const = default;
};

// A row of SHOW CHANNELS.
struct ListedChannel {
    QString name;
    sql::ObjectName table;
    QString offset;  // opaque; empty until a first commit
    Count sequencer; // rises each time a writer opens the channel
    std::optional<Time> createdAt;
    QString rowSequencer; // changes with each commit, even one without an offset
};

struct RowError {
    QString message;
    QString offset; // the rejected row is at or before it
    std::optional<Time> at;

    bool operator==(const RowError&) const = default;
};

// What the REST API says of a channel. Counters are lifetime totals.
struct ChannelStatus {
    QString code; // empty when only SHOW CHANNELS was read
    QString offset;
    Count rowsInserted;
    Count rowsRejected;
    Count latencyMs;
    RowError lastError;

    bool valid() const { return code.isEmpty() || code == u"SUCCESS" || code == u"ACTIVE"; }
    // The account's other way to say that it has no such channel, besides leaving it out.
    bool unknownToAccount() const { return code.startsWith(u"ERR_CHANNEL_DOES_NOT_EXIST"); }
    bool operator==(const ChannelStatus&) const = default;
};

// By channel name. A channel that the account left out is not here.
using Statuses = QHash<QString, ChannelStatus>;

} // namespace snowdesk::streaming
