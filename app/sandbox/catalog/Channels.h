#pragma once

#include "app/sandbox/catalog/Catalog.h"

#include <nlohmann/json_fwd.hpp>

namespace snowdesk::sandbox {

// A channel stores its readings at one moment and its rates, so it moves with no thread and no writes.
// These are its properties brought forward to `time`; docs/sandbox.md lists them.
Properties channelAt(const Object& channel, qint64 time);

// Adds, changes or removes the channel "name" of a "pipe" or a "table"; without a name, all of its channels.
// A channel changes from where it has got to.
Status changeChannels(Catalog& catalog, Properties request);

// The table that the channel writes to.
Path targetOf(const Catalog& catalog, const Object& channel);

// The members of a JSON object as text, with null as an empty one.
Properties propertiesOf(const nlohmann::json& object);

// The pipe that Snowflake makes when a client first streams into `table`.
Object defaultPipe(const Path& table);

} // namespace snowdesk::sandbox
