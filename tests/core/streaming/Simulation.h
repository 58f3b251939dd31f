#pragma once

#include "core/streaming/Fleet.h"

namespace snowdesk::test {

// One pipe whose channels' statuses are set by hand, and polled on a clock that the test moves.
struct Simulation {
    streaming::Fleet fleet;
    const streaming::Parent pipe{{"DB", "S", "PIPE"}};
    streaming::Statuses statuses;
    streaming::Time now = 20'000 * streaming::oneDay;
    streaming::Time interval = 2 * streaming::oneSecond;
    streaming::Snapshot snapshot;
    QList<streaming::Notice> notices;

    explicit Simulation(const QStringList& names = {"A"})
    {
        streaming::ChannelListing listing{pipe};
        for (const QString& name : names) {
            listing.channels.append({name});
            statuses.insert(name, {"SUCCESS", "100", 100, 0, 900});
        }
        fleet.addDiscovery({{listing}}, now);
        poll();
    }

    void commit(const QString& name = "A")
    {
        streaming::ChannelStatus& status = statuses[name];
        status.rowsInserted = *status.rowsInserted + 10;
        status.offset = QString::number(status.offset.toLongLong() + 10);
    }

    void poll()
    {
        now += interval;
        fleet.addStatuses(pipe, fleet.namesToAsk(pipe), statuses, now);
        assess();
    }

    void assess()
    {
        snapshot = fleet.assess(now, 10 * streaming::oneSecond);
        notices += snapshot.notices;
    }

    // Polls for that long, while A commits every `gap`, or never.
    void run(streaming::Time length, std::optional<streaming::Time> gap = {})
    {
        for (streaming::Time passed = interval; passed <= length; passed += interval) {
            if (gap && passed % *gap < interval) {
                commit();
            }
            poll();
        }
    }

    const streaming::ChannelState& worst() const { return snapshot.channels.first(); }
    QString health() const { return healthName(worst().verdict.health); }
};

} // namespace snowdesk::test
