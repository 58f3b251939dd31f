#pragma once

#include "core/streaming/Verdict.h"

#include <QMap>

namespace snowdesk::streaming {

// One spell of trouble for one channel. It ends only after a calm, so a fault that comes and goes is told
// once.
struct Alert {
    Urgency urgency = Urgency::Fine; // the worst so far
    quint32 told = 0;                // a bit for each Health
    Time worsenedAt = 0;
    Time troubledAt = 0;

    // True when the verdict is a change for the worse.
    bool update(const Verdict& verdict, Time now);

    // Outlasts the trouble a little, so that a badge does not blink.
    bool active(Time now) const;
};

// What the user has said of a channel, or of all the channels of a parent.
struct Choice {
    Time rhythm = 0; // as Circumstances::declaredRhythm
    Time mutedUntil = 0;
    Time acknowledgedAt = 0;
};

// By the key of a channel or a parent.
using Choices = QHash<QString, Choice>;

// One desktop notification.
struct Notice {
    QString title;
    QString body;
    Urgency urgency = Urgency::Fine;
};

// Gathers changes for the worse into one notice for each parent, and spaces a parent's notices out.
class NoticeQueue {
public:
    void add(const Parent& parent, const QString& channel, const Verdict& verdict);
    QList<Notice> takeDue(Time now);

private:
    struct Waiting {
        QString parentName;
        QMap<QString, Verdict> channels;
        Time notBefore = 0;
    };

    QMap<QString, Waiting> m_waiting;
};

} // namespace snowdesk::streaming
