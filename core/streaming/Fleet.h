#pragma once

#include "core/streaming/Discovery.h"
#include "core/streaming/Offsets.h"
#include "core/streaming/Snapshot.h"

#include <map>

namespace snowdesk::streaming {

// Every known channel of an account. Readings go in and snapshots come out; it has no clock and does no I/O.
class Fleet {
public:
    Choices choices;
    Time defaultRhythm = 0; // for channels with none declared

    void restore(QList<Record> records);

    // Notes new and vanished channels and parents.
    void addDiscovery(const Discovery& discovery, Time now);
    // The reply to a status call that asked for `names`.
    void addStatuses(const Parent& parent, const QStringList& names, const Statuses& statuses, Time now);
    // A poll by SHOW CHANNELS, which gives offsets and no counters.
    void addOffsets(const Parent& parent, const QList<ListedChannel>& channels, Time now);
    void addFailure(const Parent& parent, const Error& error);
    // Until its statuses are next given, only the pipe's offsets are to be expected.
    void addRefusal(const Parent& pipe, const Error& error);
    // No statuses will be asked for any more.
    void expectOnlyOffsets();

    // Those that still exist.
    QList<Parent> parents() const;
    QStringList namesToAsk(const Parent& pipe) const;

    // Judges every channel, and notes what has changed since the last call. Offsets by SQL come less often
    // than statuses, so they have that much more time before they are stale.
    Snapshot assess(Time now, Time staleAfter, Time moreForSql = 0);

    // They stay valid until the fleet is next changed.
    QList<const Record*> records() const;
    const Record* find(const Parent& parent, const QString& name) const;

    // Forgets channels that went a day ago, and gives their keys.
    QStringList forgetGone(Time now);

private:
    struct NaturalOrder {
        bool operator()(const QString& left, const QString& right) const
        {
            return naturallyBefore(left, right);
        }
    };
    struct Member {
        Record record;
        QString key;
        bool listed = false; // by the latest SHOW
    };
    struct Group {
        Parent parent;
        std::map<QString, Member, NaturalOrder> members;
        sql::ObjectName table; // as ChannelListing::table
        bool exists = true;
        std::optional<Error> pollError;
        std::optional<Error> listError;
        std::optional<Error> refusal;
        bool bySql = false;
    };

    Group& groupOf(const Parent& parent);
    static Member& enrol(Group& group, const QString& name);
    static void relist(Group& group, const QList<ListedChannel>& channels);
    QList<Error> refusals() const;
    void assessGroup(Group& group, Time staleAfter, Snapshot& snapshot, QSet<QString>& changedKeys);

    std::map<QString, Group> m_groups;
    NoticeQueue m_notices;
};

} // namespace snowdesk::streaming
