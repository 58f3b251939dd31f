#include "core/streaming/Rhythm.h"

#include <algorithm>
#include <numeric>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype gapsKept = 30;
// Waits this short differ more through polling and buffering than through the writer.
constexpr Time negligibleGap = 20 * oneSecond;
// A burst looks steady while it lasts, so a channel known for bursts has more to prove.
constexpr Time steadyProof = 10 * oneMinute;
constexpr Time steadyProofAfterPauses = oneHour;

} // namespace

void Rhythm::add(Time gap)
{
    if (gaps.size() == gapsKept) {
        gaps.removeFirst();
    }
    gaps.append(gap);
    const Time longest = std::ranges::max(gaps);
    if (longest <= negligibleGap || longest <= 2 * usualGap()) {
        steadyFor += gap;
        return;
    }
    pauses = pauses || longest > shortestSilence;
    steadyFor = 0;
}

Time Rhythm::usualGap() const
{
    QList<Time> sorted = gaps;
    std::ranges::sort(sorted);
    return sorted.value((sorted.size() - 1) / 2);
}

Time Rhythm::quietAfter() const
{
    const qsizetype recent = std::min<qsizetype>(gaps.size(), 10);
    return std::max(shortestSilence, std::accumulate(gaps.end() - recent, gaps.end(), Time(0)));
}

std::optional<Time> Rhythm::stalledAfter() const
{
    if (gaps.size() < gapsKept || steadyFor < (pauses ? steadyProofAfterPauses : steadyProof)) {
        return std::nullopt;
    }
    return std::max(shortestSilence, 6 * std::ranges::max(gaps));
}

} // namespace snowdesk::streaming
