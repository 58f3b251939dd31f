#pragma once

#include "core/account/Connection.h"
#include "core/streaming/Channel.h"

// Finds channels with SHOW, which needs no warehouse.
namespace snowdesk::streaming {

struct Listing {
    Parent parent;
    QList<ListedChannel> channels;
    std::optional<Error> error; // its channels could not be listed
    sql::ObjectName table;      // that a pipe's definition names, since SHOW CHANNELS need not
};

struct Discovery {
    QList<Listing> listings; // streaming pipes, default and empty ones too, and tables with classic channels
    bool complete = true;    // false when a SHOW reached its row limit
};

// All that the role can see. One pipe that cannot be listed does not fail the rest.
Result<Discovery> discover(Connection& connection, const std::stop_token& stop = {});

// Fails when the parent does not exist or is hidden from the role.
Result<QList<ListedChannel>> showChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop = {});

// As showChannels, but such a parent has no channels.
Result<QList<ListedChannel>> listChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop = {});

// The table that a pipe's definition copies into. It has no name when the definition is of another form.
sql::ObjectName copyTarget(const QString& definition, const sql::ObjectName& pipe);

} // namespace snowdesk::streaming
