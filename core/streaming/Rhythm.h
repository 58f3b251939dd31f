#pragma once

#include "core/streaming/Time.h"

#include <QList>

namespace snowdesk::streaming {

// Any silence shorter than this is ordinary.
constexpr Time shortestSilence = oneMinute;

// What the waits between a channel's commits say about when the next one is due.
struct Rhythm {
    QList<Time> gaps;    // the latest, oldest first
    Time steadyFor = 0;  // how long they have been regular
    bool pauses = false; // it has stopped and started again before

    void add(Time gap);

    Time usualGap() const;
    // Past this the channel is no longer called flowing.
    Time quietAfter() const;
    // Past this the silence is evidence of a stall. Nothing, unless the rhythm has proved steady.
    std::optional<Time> stalledAfter() const;
};

} // namespace snowdesk::streaming
