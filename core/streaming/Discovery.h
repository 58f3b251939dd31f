#pragma once

#include "core/account/Connection.h"
#include "core/streaming/Channel.h"

// Finds channels with SHOW, which needs no warehouse.
namespace snowdesk::streaming {

struct ChannelListing {
    Parent parent;
    QList<ListedChannel> channels;
    std::optional<Error> error; // its channels could not be listed
    sql::ObjectName table;      // that a pipe's definition names, since SHOW CHANNELS need not
};

struct Discovery {
    QList<ChannelListing>
        listings;             // streaming pipes, default and empty ones too, and tables with classic channels
    bool complete = true;     // false when a SHOW reached its row limit
    ResultSet pipes;          // as SHOW PIPES gave them
    qsizetype statements = 0; // how many SHOW CHANNELS it took
};

// The channels that one SHOW CHANNELS IN ACCOUNT gave.
struct AccountChannels {
    QMap<QString, ChannelListing> listings; // by the parent's key
    bool cutOff = false;
    bool includesPipes = false; // whether it does is not documented

    static Result<AccountChannels> read(Connection& connection, const std::stop_token& stop = {});

    // Nothing when the parent has to be asked by itself.
    std::optional<QList<ListedChannel>> of(const Parent& parent) const;
};

// All that the role can see. One pipe that cannot be listed does not fail the rest. Giving the `pipes` of an
// earlier discovery saves a statement, and misses only new pipes that show no channel.
Result<Discovery> discover(Connection& connection, const std::stop_token& stop = {},
                           const std::optional<ResultSet>& pipes = {});

// Frequent SHOW commands are billed and bury query history. At this interval the monitor sends five a
// minute, and the migration's watch four.
constexpr Time usualListingInterval = 15 * oneSecond;

// How long to wait after a round of that many statements, so that a costlier one comes less often.
Time listingWait(Time interval, qsizetype statements);

// Fails when the parent does not exist or is hidden from the role.
Result<QList<ListedChannel>> showChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop = {});

// As showChannels, but such a parent has no channels.
Result<QList<ListedChannel>> listChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop = {});

// The table that a pipe's definition copies into. It has no name when the definition is of another form.
sql::ObjectName copyTarget(const QString& definition, const sql::ObjectName& pipe);

} // namespace snowdesk::streaming
