#include "core/streaming/Verdict.h"

#include "core/base/Text.h"
#include "core/streaming/StatusCodes.h"

namespace snowdesk::streaming {
namespace {

// How long a passing fault stays on show.
constexpr Time rejectionHold = 5 * oneMinute;
constexpr Time disruptionHold = 10 * oneMinute;
constexpr Time goneHold = oneHour;

constexpr Time firstCommitGrace = oneHour;
constexpr Time deletedAfter = 30 * oneDay;
constexpr Time dormantAfter = 23 * oneDay;

using Finding = std::optional<Verdict>;

Urgency warnIf(bool condition)
{
    return condition ? Urgency::Warning : Urgency::Fine;
}

Finding gone(const Track& track, const Circumstances& given)
{
    if (!track.goneAt) {
        return std::nullopt;
    }
    return Verdict{Health::Gone, warnIf(track.moving && given.now - *track.goneAt < goneHold),
                   "The account no longer reports it. It was dropped, its table or pipe was replaced, or the "
                   "role can no longer see it.",
                   "If a writer still needs it, restart the writer and choose where it resumes."};
}

Finding unread(const Track& track, const Circumstances& given)
{
    if (track.sampledAt == 0 && !given.pollFailing) {
        return Verdict{Health::Learning, Urgency::Fine, "It has not been read yet.", "Wait for a reading."};
    }
    if (track.sampledAt != 0 && given.now - track.sampledAt <= given.staleAfter) {
        return std::nullopt;
    }
    return Verdict{Health::Stale, warnIf(given.pollFailing),
                   track.sampledAt == 0 ? "Its status cannot be read."
                                        : "It was last read " + spoken(given.now - track.sampledAt) + " ago.",
                   given.pollFailing ? "Fix what stops the polls. The channel itself may be well."
                                     : "Wait for the next reading."};
}

Finding invalid(const Track& track, const Circumstances& /*given*/)
{
    if (track.status.valid()) {
        return std::nullopt;
    }
    const auto [meaning, advice] = explainCode(track.status.code);
    const QString repeats = track.invalidations > 1
                                ? " It has become invalid " + grouped(track.invalidations) + " times."
                                : QString();
    return Verdict{Health::Invalid, Urgency::Failure, meaning + repeats, advice};
}

Finding rejecting(const Track& track, const Circumstances& /*given*/)
{
    if (!track.rejectedAt || track.sampledAt - *track.rejectedAt >= rejectionHold) {
        return std::nullopt;
    }
    const QString& message = track.status.lastError.message;
    return Verdict{Health::Rejecting, Urgency::Failure,
                   "Snowflake is dropping rows while the offset moves past them" +
                       (message.isEmpty() ? "." : ": " + message),
                   "Fix the data or the table, then send the rejected rows again."};
}

Finding stalled(const Track& track, const Circumstances& given)
{
    const bool declared = given.declaredRhythm > 0;
    const std::optional<Time> limit = declared ? given.declaredRhythm : track.rhythm.stalledAfter();
    if (given.declaredRhythm == mayBeIdle || !limit || track.silence() <= *limit) {
        return std::nullopt;
    }
    const QString evidence = declared
                                 ? "though a commit is expected every " + spoken(*limit)
                                 : QString("after a commit about every %1 for %2")
                                       .arg(spoken(track.rhythm.usualGap()), spoken(track.rhythm.steadyFor));
    return Verdict{Health::Stalled, Urgency::Failure,
                   QString("No progress for %1, %2.").arg(spoken(track.silence()), evidence),
                   "Check that the writer runs and that its source has data, then read the writer's log."};
}

Finding reopening(const Track& track, const Circumstances& /*given*/)
{
    const auto recent =
        std::ranges::count_if(track.reopens, [&](Time at) { return track.sampledAt - at < disruptionHold; });
    if (recent < 3) {
        return std::nullopt;
    }
    return Verdict{
        Health::Reopening, Urgency::Warning,
        QString("It was opened at least %1 times in %2, and each opening discards uncommitted rows.")
            .arg(grouped(recent), spoken(disruptionHold)),
        "Look for a writer that keeps restarting, or two writers that share this name."};
}

Finding rewound(const Track& track, const Circumstances& /*given*/)
{
    if (track.rewoundFrom.isEmpty() || !track.offsetsHaveOrder() ||
        track.sampledAt - *track.rewoundAt >= disruptionHold) {
        return std::nullopt;
    }
    const QString& offset = track.status.offset;
    return Verdict{Health::Rewound, Urgency::Warning,
                   QString("Its offset went back from %1 and is now %2.")
                       .arg(track.rewoundFrom, offset.isEmpty() ? "empty" : offset),
                   "Compare the offset with the source: rows sent again are stored twice."};
}

Finding neverCommitted(const Track& track, const Circumstances& given)
{
    const ChannelStatus& status = track.status;
    if (given.elastic || !status.offset.isEmpty() || status.rowsInserted > 0 || track.progressSeen) {
        return std::nullopt;
    }
    // Without counters, a writer that sends no offsets would look the same.
    const Time age = given.now - given.createdAt.value_or(track.silentSince);
    const bool suspect = status.rowsInserted && age > firstCommitGrace && given.declaredRhythm != mayBeIdle;
    return Verdict{
        Health::NeverCommitted, warnIf(suspect),
        QString("It has committed no %1 in %2.").arg(status.rowsInserted ? "row" : "offset", spoken(age)),
        "Check that the writer appends rows with an offset, and read its log for errors."};
}

Verdict untroubled(const Track& track, const Circumstances& given)
{
    const Time quietAfter = std::max(track.rhythm.quietAfter(), given.declaredRhythm);
    if (track.progressSeen && track.silence() <= std::min(quietAfter, oneDay)) {
        return {Health::Flowing, Urgency::Fine, QStringLiteral("It is committing."),
                QStringLiteral("Nothing to do.")};
    }
    if (track.silence() <= shortestSilence) {
        return {Health::Learning, Urgency::Fine, "No progress has been seen yet.",
                "Keep watching: a minute tells a moving channel from a quiet one."};
    }
    return {Health::Quiet, Urgency::Fine,
            QString("No progress for %1%2. An idle channel and a stuck one look alike.")
                .arg(track.progressSeen ? "" : "at least ", spoken(track.silence())),
            "If it should not be this quiet, declare how often it commits."};
}

Verdict withDormancy(Verdict verdict, const Track& track)
{
    if (track.silence() >= dormantAfter && !track.status.offset.isEmpty()) {
        verdict.urgency = std::max(verdict.urgency, Urgency::Warning);
        verdict.reason +=
            QString(" Snowflake deletes a channel and its offset after 30 idle days: at most %1 from now.")
                .arg(spoken(deletedAfter - track.silence()));
        verdict.advice = "Write to it, or note its offset, if a writer will ever resume from there.";
    }
    return verdict;
}

} // namespace

QString healthName(Health health)
{
    static const QStringList names = {"invalid", "rejecting",       "stalled", "reopening", "rewound", "gone",
                                      "stale",   "never committed", "quiet",   "learning",  "flowing"};
    return names[int(health)];
}

QString urgencyName(Urgency urgency)
{
    return QStringList{"fine", "warning", "failure"}[int(urgency)];
}

Verdict judge(const Track& track, const Circumstances& given)
{
    for (const auto rule : {gone, unread}) {
        if (Finding finding = rule(track, given)) {
            return std::move(*finding);
        }
    }
    for (const auto rule : {invalid, rejecting, stalled, reopening, rewound, neverCommitted}) {
        if (Finding finding = rule(track, given)) {
            return withDormancy(std::move(*finding), track);
        }
    }
    return withDormancy(untroubled(track, given), track);
}

} // namespace snowdesk::streaming
