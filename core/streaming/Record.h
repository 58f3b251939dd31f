#pragma once

#include "core/streaming/Alerts.h"
#include "core/streaming/Series.h"

namespace snowdesk::streaming {

struct Event {
    Time at = 0;
    Urgency urgency = Urgency::Fine;
    QString text;
};

// All that is remembered of one channel. Its size is bounded.
struct Record {
    Parent parent;
    ListedChannel listed;
    Track track;
    Series series;
    QList<Event> events; // oldest first
    Alert alert;
    std::optional<Health> health; // as last noted
    Urgency urgency = Urgency::Fine;

    QString key() const { return channelKey(parent, listed.name); }
    static QString channelKey(const Parent& parent, const QString& name)
    {
        return parent.key() + '\n' + name;
    }

    // Nothing for a status means that the channel has gone.
    void addSample(Time at, const std::optional<ChannelStatus>& status);

    // True when the verdict differs from the one before it.
    bool note(const Verdict& verdict, Time at);

private:
    void addEvent(Event event);
};

} // namespace snowdesk::streaming
