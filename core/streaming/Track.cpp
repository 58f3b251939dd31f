#include "core/streaming/Track.h"

#include "core/streaming/Offsets.h"

#include <algorithm>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype reopensKept = 20;
constexpr Time restAfter = 10 * oneMinute;

Count increase(Count before, Count after)
{
    return before && after ? Count(*after - *before) : std::nullopt;
}

// An alarm needs more certainty than a final number gives: ids and times end in digits too.
Order orderOfNumbers(const QString& offset, const QString& other)
{
    const auto isNumber = [](const QString& text) {
        return !text.isEmpty() && std::ranges::all_of(text, [](QChar c) { return c >= u'0' && c <= u'9'; });
    };
    return isNumber(offset) && isNumber(other) ? compareOffsets(offset, other) : Order::Unknown;
}

} // namespace

Interval Track::add(const Sample& sample)
{
    const bool first = sampledAt == 0;
    const Time elapsed = sample.at - sampledAt;
    if (!first && elapsed < 0) {
        *this = {}; // the clock was set back, so none of these times can be trusted
        return add(sample);
    }
    // After a pause, a restart or failed polls, what changed is known but not when.
    const bool watched = !first && !goneAt && elapsed <= std::max(20 * oneSecond, 3 * step);
    sampledAt = sample.at;
    step = first ? 0 : elapsed;
    silentSince = first ? sample.at : silentSince;
    if (!sample.status) {
        goneAt = goneAt.value_or(sample.at);
        return {};
    }
    goneAt.reset();

    ChannelStatus next = *sample.status;
    if (next.unknownToAccount()) {
        next = status; // such a reply's zeros are not readings
        next.code = sample.status->code;
    }
    invalidations += status.valid() && !next.valid() ? 1 : 0;
    Interval interval = compare(next, watched);
    interval.reopens = countReopens(sample.sequencer, watched);
    followOffset(next.offset);
    status = std::move(next);
    return interval;
}

Interval Track::compare(const ChannelStatus& next, bool watched)
{
    Interval interval{watched ? step : 0, increase(status.rowsInserted, next.rowsInserted),
                      increase(status.rowsRejected, next.rowsRejected)};
    if (interval.inserted.value_or(0) < 0 || interval.rejected.value_or(0) < 0) {
        interval = {.countersReset = true};
    }

    // With no count to compare, a new last error is the only sign of a rejected row.
    const bool newError = next.lastError != status.lastError && next.lastError != RowError();
    if (interval.rejected ? *interval.rejected > 0 : newError && next.rowsRejected != 0) {
        // Without the error's time, a count that rose still places it after the reading before.
        const std::optional<Time> earliest =
            interval.rejected ? std::optional(sampledAt - step) : std::nullopt;
        // After readings by SQL, an error that is new to us may be an old one.
        const bool justNow = watched && (status.rowsInserted || !next.rowsInserted);
        // The account's clock may be ahead of ours.
        rejectedAt =
            justNow ? sampledAt : std::min(std::max(next.lastError.at, earliest), std::optional(sampledAt));
    }

    if (next.offset != status.offset || interval.inserted > 0 || interval.rejected > 0) {
        if (watched && progressSeen) {
            rhythm.add(silence());
        }
        silentSince = sampledAt;
        progressSeen = watched;
        moving = step > 0;
    }
    moving = moving && silence() < restAfter;
    return interval;
}

qint64 Track::countReopens(Count next, bool watched)
{
    const qint64 count = std::max<qint64>(increase(sequencer, next).value_or(0), 0);
    sequencer = next ? next : sequencer;
    if (watched && count > 0) {
        reopens.insert(reopens.size(), std::min<qint64>(count, reopensKept), sampledAt);
        reopens.remove(0, std::max<qsizetype>(reopens.size() - reopensKept, 0));
    }
    return count;
}

void Track::followOffset(const QString& next)
{
    if (next == status.offset) {
        return;
    }
    if (next.isEmpty() || orderOfNumbers(next, status.offset) == Order::Before) {
        const bool soonAfterAnother = rewoundAt && sampledAt - *rewoundAt < 5 * step;
        fallsInARow = soonAfterAnother || !offsetsHaveOrder() ? fallsInARow + 1 : 1;
        rewoundAt = sampledAt;
        rewoundFrom = status.offset;
    } else if (const Order order = orderOfNumbers(next, rewoundFrom);
               order == Order::Same || order == Order::After) {
        rewoundFrom.clear();
    }
}

} // namespace snowdesk::streaming
