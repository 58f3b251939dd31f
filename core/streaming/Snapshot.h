#pragma once

#include "core/streaming/Record.h"

namespace snowdesk::streaming {

// One channel as it stands.
struct ChannelState {
    QString key;
    Parent parent;
    QString pipe; // the parent's full name
    QString name;
    sql::ObjectName table;
    qsizetype position = 0; // among all channels, by parent and name

    Verdict verdict;
    ChannelStatus status;
    Time sampledAt = 0;
    bool refused = false; // its pipe is among Snapshot::refusals
    std::optional<double> rowsPerSecond;
    std::optional<Time> silence; // since its last progress
    bool progressSeen = false;   // or else the silence is at least that long
    QList<float> trend;          // rows a second, at each of the latest readings

    Choice choice;         // its own, or else its parent's
    bool alerting = false; // in trouble, and neither acknowledged nor muted
    bool acknowledged = false;
    bool muted = false;
    bool parentMuted = false;

    // The choices that unmuting it must clear.
    QStringList muteKeys() const { return QStringList{key, parent.key()}.first(parentMuted ? 2 : 1); }
};

// Every channel at one moment.
struct Snapshot {
    Time at = 0;
    QList<ChannelState> channels; // worst first
    QList<qsizetype> changed;     // those whose verdict is new in this snapshot
    QList<Notice> notices;
    Time readAt = 0; // the latest reading

    bool discovered = false;      // channels have been listed at least once
    bool complete = true;         // as Discovery::complete
    bool lacksCredential = false; // there are pipes, and no token or key to read their statuses with
    bool needsSignIn = false;
    QList<Error> problems; // of reading the account
    QList<Error> refusals; // why pipes are read by SQL, though there is a token or key
    std::optional<Error> storeProblem;

    std::optional<Record> focused;

    // What the user should know about the limits of this snapshot.
    QStringList caveats() const;
};

// A header row, then a row for each channel. What is unknown is left empty.
QByteArray channelsCsv(const QList<ChannelState>& channels);

} // namespace snowdesk::streaming
