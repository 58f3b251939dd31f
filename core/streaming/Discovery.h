#pragma once

#include "core/account/Connection.h"
#include "core/streaming/Channel.h"

// Finds channels with SHOW, which needs no warehouse.
namespace snowdesk::streaming {

struct Listing {
    Parent parent;
    QList<ListedChannel> channels;
    std::optional<Error> error; // its channels could not be listed
};

struct Discovery {
    QList<Listing> listings; // streaming pipes, default and empty ones too, and tables with classic channels
    bool complete = true;    // false when a SHOW reached its row limit
};

// All that the role can see. One pipe that cannot be listed does not fail the rest.
Result<Discovery> discover(Connection& connection, const std::stop_token& stop = {});

// Empty when the parent does not exist or is hidden from the role.
Result<QList<ListedChannel>> listChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop = {});

} // namespace snowdesk::streaming
