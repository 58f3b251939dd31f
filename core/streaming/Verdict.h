#pragma once

#include "core/streaming/Track.h"

namespace snowdesk::streaming {

// Worst first.
enum class Health {
    Invalid,
    Rejecting,
    Stalled,
    Reopening,
    Rewound,
    Gone,
    Stale,
    NeverCommitted,
    Quiet,
    Learning,
    Flowing
};

enum class Urgency { Fine, Warning, Failure };

// "never committed"
QString healthName(Health health);
QString urgencyName(Urgency urgency);

struct Verdict {
    Health health = Health::Learning;
    Urgency urgency = Urgency::Fine;
    QString reason;
    QString advice; // the next thing to do

    bool unhealthy() const { return urgency != Urgency::Fine; }
};

// Declares that no silence is a stall.
constexpr Time mayBeIdle = -1;

// What is known of a channel besides its samples.
struct Circumstances {
    Time now = 0;
    Time staleAfter = 10 * oneSecond;
    bool pollFailing = false;
    bool elastic = false;
    std::optional<Time> createdAt;
    Time declaredRhythm = 0; // it commits at least this often; 0 when the user has not said
};

Verdict judge(const Track& track, const Circumstances& given);

} // namespace snowdesk::streaming
