#include "core/streaming/Track.h"

#include <algorithm>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype reopensKept = 20;

Count increase(Count before, Count after)
{
    return before && after ? Count(*after - *before) : std::nullopt;
}

// Offsets are opaque, so only plain digits, of any length, are taken to have an order.
std::partial_ordering compareOffsets(const QString& left, const QString& right)
{
    const auto isNumber = [](const QString& text) {
        return !text.isEmpty() && std::ranges::all_of(text, [](QChar c) { return c >= u'0' && c <= u'9'; });
    };
    if (!isNumber(left) || !isNumber(right)) {
        return std::partial_ordering::unordered;
    }
    const qsizetype width = std::max(left.size(), right.size());
    return left.rightJustified(width, '0').compare(right.rightJustified(width, '0')) <=> 0;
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
        // The account's clock may be ahead of ours.
        rejectedAt = watched ? sampledAt : std::min(next.lastError.at, std::optional(sampledAt));
    }

    if (next.offset != status.offset || interval.inserted > 0 || interval.rejected > 0) {
        if (watched && progressSeen) {
            rhythm.add(silence());
        }
        silentSince = sampledAt;
        progressSeen = watched;
    }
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
    if (next.isEmpty() || std::is_lt(compareOffsets(next, status.offset))) {
        const bool soonAfterAnother = rewoundAt && sampledAt - *rewoundAt < 5 * step;
        fallsInARow = soonAfterAnother || !offsetsHaveOrder() ? fallsInARow + 1 : 1;
        rewoundAt = sampledAt;
        rewoundFrom = status.offset;
    } else if (rewoundAt && std::is_gteq(compareOffsets(next, rewoundFrom))) {
        rewoundFrom.clear();
    }
}

} // namespace snowdesk::streaming
