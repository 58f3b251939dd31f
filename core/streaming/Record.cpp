#include "core/streaming/Record.h"

#include "core/base/Text.h"

#include <cmath>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype eventsKept = 40;
constexpr qsizetype longestEvent = 300;

float plotted(Count count)
{
    return count ? float(*count) : NAN;
}

} // namespace

void Record::addSample(Time at, const std::optional<ChannelStatus>& status)
{
    const Interval interval = track.add({at, status, listed.sequencer});
    if (interval.span > 0) {
        series.add({at, float(interval.span) / oneSecond, plotted(interval.inserted),
                    plotted(interval.rejected), plotted(track.status.latencyMs)});
    }
    if (interval.countersReset) {
        addEvent({at, Urgency::Fine, "Its counters started again."});
    }
    if (interval.span == 0 && interval.rejected > 0) {
        const QString& message = track.status.lastError.message;
        addEvent({at, Urgency::Failure,
                  counted(*interval.rejected, "row was", "rows were") + " rejected while nobody watched" +
                      (message.isEmpty() ? "." : ": " + message)});
    }
    if (interval.reopens > 0) {
        const QString& offset = track.status.offset;
        addEvent({at, Urgency::Fine,
                  "Reopened " + (interval.reopens > 1 ? grouped(interval.reopens) + " times" : "once") +
                      (offset.isEmpty() ? ", with no offset." : ", at offset " + offset + '.')});
    }
}

bool Record::note(const Verdict& verdict, Time at)
{
    if (health == verdict.health && urgency == verdict.urgency) {
        return false;
    }
    health = verdict.health;
    urgency = verdict.urgency;
    QString name = healthName(verdict.health);
    name[0] = name[0].toUpper();
    addEvent({at, urgency, verdict.health == Health::Flowing ? name + '.' : name + ". " + verdict.reason});
    return true;
}

void Record::addEvent(Event event)
{
    if (events.size() >= eventsKept) {
        // Of the older half, routine events go before faults do.
        const auto middle = events.begin() + eventsKept / 2;
        const auto routine = std::ranges::find(events.begin(), middle, Urgency::Fine, &Event::urgency);
        events.erase(routine == middle ? events.begin() : routine);
    }
    event.text.truncate(longestEvent);
    events.append(std::move(event));
}

} // namespace snowdesk::streaming
