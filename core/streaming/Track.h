#pragma once

#include "core/streaming/Channel.h"
#include "core/streaming/Rhythm.h"

namespace snowdesk::streaming {

// One reading of one channel.
struct Sample {
    Time at = 0;
    std::optional<ChannelStatus> status; // nothing when the account no longer has the channel
    Count sequencer;
};

// What happened between two samples.
struct Interval {
    Time span = 0; // 0 when nobody was watching, so that no rate can be given
    Count inserted;
    Count rejected;
    qint64 reopens = 0;
    bool countersReset = false;
};

// A channel's samples, folded into all that judging it needs. Its size is bounded.
struct Track {
    Time sampledAt = 0; // 0 before the first sample
    Time step = 0;      // between the last two samples
    ChannelStatus status;
    Count sequencer;
    std::optional<Time> goneAt;

    Time silentSince = 0;      // its last progress was no later than this
    bool progressSeen = false; // and it was just then
    bool moving = false;       // as of its last reading, watched or not
    Rhythm rhythm;

    std::optional<Time> rejectedAt;
    qint64 invalidations = 0;
    QList<Time> reopens; // the latest few

    std::optional<Time> rewoundAt;
    QString rewoundFrom;    // empty once the offset is back there
    qint64 fallsInARow = 0; // in quick succession

    Interval add(const Sample& sample);

    // Hashes and random ids are numbers too, but they keep falling.
    bool offsetsHaveOrder() const { return fallsInARow < 3; }
    // How long the samples show it not to have moved.
    Time silence() const { return sampledAt - silentSince; }

private:
    Interval compare(const ChannelStatus& next, bool watched);
    qint64 countReopens(Count next, bool watched);
    void followOffset(const QString& next);
};

} // namespace snowdesk::streaming
