#pragma once

#include "core/streaming/Snapshot.h"

namespace snowdesk::cli {

void printChannels(const QList<streaming::ChannelState>& channels, bool asJson);

// One line.
void printChange(const streaming::ChannelState& channel, streaming::Time at, bool asJson);

} // namespace snowdesk::cli
