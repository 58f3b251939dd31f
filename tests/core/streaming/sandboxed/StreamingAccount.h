#pragma once

#include "core/account/Connection.h"
#include "core/account/Profiles.h"
#include "core/base/Json.h"
#include "core/streaming/Snapshot.h"
#include "tests/support/Sandbox.h"

namespace snowdesk::test {

// The demo account, with short ways to change its channels. Pipes and tables are named within their schemas.
class StreamingAccount : public Sandbox {
public:
    using Sandbox::Sandbox;

    Profile profile() const { return Profiles::read(dir()).value().find({}).value(); }
    std::shared_ptr<Connection> signIn() const { return Connection::open(profile()).value(); }

    void set(const QString& name, const Json& members) const { control(name, toBytes(members)); }

    void setChannel(const QString& pipe, const QString& name, Json members) const
    {
        members["pipe"] = sql::quoteName({"INGEST", "EVENTS", pipe});
        members["name"] = name;
        set("channel", members);
    }

    void setClassicChannel(const QString& table, const QString& name, Json members) const
    {
        members["table"] = "INGEST.LEGACY." + table;
        members["name"] = name;
        set("channel", members);
    }
};

// One with no name when there is none.
inline streaming::ChannelState channelNamed(const streaming::Snapshot& snapshot, const QString& name)
{
    const auto found = std::ranges::find(snapshot.channels, name, &streaming::ChannelState::name);
    return found == snapshot.channels.end() ? streaming::ChannelState() : *found;
}

inline QString healthOf(const streaming::Snapshot& snapshot, const QString& name)
{
    const streaming::ChannelState channel = channelNamed(snapshot, name);
    return channel.name.isEmpty() ? "unlisted" : healthName(channel.verdict.health);
}

} // namespace snowdesk::test
