#include "core/streaming/Fleet.h"

#include "core/base/Text.h"

#include <QSet>

#include <span>

namespace snowdesk::streaming {
namespace {

constexpr qsizetype trendLength = 30;

Choice combined(const Choice& own, const Choice& inherited)
{
    return {own.rhythm != 0 ? own.rhythm : inherited.rhythm, std::max(own.mutedUntil, inherited.mutedUntil),
            std::max(own.acknowledgedAt, inherited.acknowledgedAt)};
}

void describe(const Record& record, ChannelState& state)
{
    const Track& track = record.track;
    state.parent = record.parent;
    state.name = record.listed.name;
    state.status = track.status;
    state.sampledAt = track.sampledAt;
    if (track.sampledAt == 0) {
        state.status.offset = record.listed.offset;
        return;
    }
    state.progressSeen = track.progressSeen;
    state.silence = track.progressSeen || track.silence() > 0 ? std::optional(track.silence()) : std::nullopt;
    const QList<Series::Point>& readings = record.series.levels.front();
    if (readings.isEmpty() || readings.last().at != track.sampledAt ||
        state.verdict.health == Health::Stale) {
        return;
    }
    state.rowsPerSecond = record.series.rowsPerSecond();
    state.trend.reserve(trendLength);
    for (const Series::Point& point : std::span(readings).last(std::min(readings.size(), trendLength))) {
        state.trend.append(point.inserted / point.seconds);
    }
}

// Whether one channel stopped, or all of them, says where to look.
void compareWithSiblings(std::span<ChannelState> siblings)
{
    const auto moving = std::ranges::count_if(siblings, [](const ChannelState& channel) {
        return channel.progressSeen && channel.silence <= shortestSilence;
    });
    for (ChannelState& channel : siblings) {
        const Health health = channel.verdict.health;
        if ((health == Health::Stalled || health == Health::Quiet) && siblings.size() > 1 &&
            channel.silence > shortestSilence) {
            channel.verdict.reason += moving == 0
                                          ? " None of its siblings is moving either."
                                          : " " + counted(moving, "sibling is", "siblings are") + " moving.";
        }
    }
}

Error about(const Parent& parent, Error error)
{
    error.message.prepend(parent.name.sql() + ": ");
    return error;
}

// SQL gives no code. An invalid channel stays so until a writer opens it again.
ChannelStatus listedStatus(const Record& record)
{
    const Track& track = record.track;
    const bool untouched =
        track.status.offset == record.listed.offset && track.sequencer == record.listed.sequencer;
    return {.code = untouched && !track.status.valid() ? track.status.code : QString(),
            .offset = record.listed.offset};
}

} // namespace

void Fleet::restore(QList<Record> records)
{
    for (Record& record : records) {
        Member& member = enrol(groupOf(record.parent), record.listed.name);
        member.record = std::move(record);
    }
}

void Fleet::addDiscovery(const Discovery& discovery, Time now)
{
    QSet<const Group*> found;
    for (const ChannelListing& listing : discovery.listings) {
        Group& group = groupOf(listing.parent);
        found.insert(&group);
        group.exists = true;
        group.table = listing.table;
        group.listError = listing.error;
        if (!listing.error) {
            relist(group, listing.channels);
        }
    }
    for (auto& [key, group] : m_groups) {
        if (discovery.complete && !found.contains(&group)) {
            group.exists = false;
            addOffsets(group.parent, {}, now);
            group.listError.reset();
        }
    }
}

void Fleet::addStatuses(const Parent& parent, const QStringList& names, const Statuses& statuses, Time now)
{
    Group& group = groupOf(parent);
    group.pollError.reset();
    group.refusal.reset();
    group.bySql = false;
    for (const QString& name : names) {
        const auto reply = statuses.find(name);
        std::optional<ChannelStatus> status = reply == statuses.end() ? std::nullopt : std::optional(*reply);
        // SHOW may leave the elastic channel out, so it is shown once it has been used.
        const bool inUse = status && (status->rowsInserted > 0 || status->rowsRejected > 0);
        if (!group.members.contains(name) && !inUse) {
            continue;
        }
        Member& member = enrol(group, name);
        if (status && status->unknownToAccount() && !member.listed) {
            status.reset();
        }
        member.record.addSample(now, status);
    }
}

void Fleet::addOffsets(const Parent& parent, const QList<ListedChannel>& channels, Time now)
{
    Group& group = groupOf(parent);
    group.pollError.reset();
    group.bySql = true;
    relist(group, channels);
    for (auto& [name, member] : group.members) {
        // A channel that commits without offsets would seem to stall, and SHOW may leave the elastic one out.
        const Record& record = member.record;
        const bool rowsOnly = record.listed.offset.isEmpty() && record.track.status.offset.isEmpty() &&
                              record.track.status.rowsInserted > 0;
        if (!(name == elasticName && group.exists) && !(rowsOnly && member.listed)) {
            member.record.addSample(now, member.listed ? std::optional(listedStatus(record)) : std::nullopt);
        }
    }
}

void Fleet::addFailure(const Parent& parent, const Error& error)
{
    groupOf(parent).pollError = error;
}

void Fleet::addRefusal(const Parent& pipe, const Error& error)
{
    // Its samples get the longer life of a listing's only once one has come.
    groupOf(pipe).refusal = error;
}

void Fleet::expectOnlyOffsets()
{
    for (auto& [key, group] : m_groups) {
        group.refusal.reset();
        group.bySql = true;
    }
}

QList<Parent> Fleet::parents() const
{
    QList<Parent> existing;
    for (const auto& [key, group] : m_groups) {
        if (group.exists) {
            existing.append(group.parent);
        }
    }
    return existing;
}

QStringList Fleet::namesToAsk(const Parent& pipe) const
{
    QStringList names = {elasticName.toString()};
    for (const auto& [name, member] : m_groups.at(pipe.key()).members) {
        if (name != elasticName && (member.listed || !member.record.track.goneAt)) {
            names.append(name);
        }
    }
    return names;
}

Snapshot Fleet::assess(Time now, Time staleAfter, Time moreForSql)
{
    Snapshot snapshot{now};
    snapshot.channels.reserve(records().size());
    QSet<QString> changedKeys;
    for (auto& [key, group] : m_groups) {
        assessGroup(group, staleAfter + (group.bySql ? moreForSql : 0), snapshot, changedKeys);
        if (const auto& error = group.pollError ? group.pollError : group.listError; error && group.exists) {
            snapshot.problems.append(about(group.parent, *error));
        }
    }
    snapshot.refusals = refusals();
    // Channels that are well keep their places, so that they do not shuffle as they idle and resume.
    std::ranges::stable_sort(snapshot.channels, {}, [](const ChannelState& channel) {
        const Verdict& verdict = channel.verdict;
        return std::pair(-int(verdict.urgency), std::min(verdict.health, Health::Learning));
    });
    for (qsizetype index = 0; index < snapshot.channels.size() && !changedKeys.isEmpty(); ++index) {
        if (changedKeys.contains(snapshot.channels[index].key)) {
            snapshot.changed.append(index);
        }
    }
    snapshot.notices = m_notices.takeDue(now);
    return snapshot;
}

// A refused token is one problem, however many pipes it touches.
QList<Error> Fleet::refusals() const
{
    QMap<QString, QList<const Group*>> byReason;
    for (const auto& [key, group] : m_groups) {
        if (group.refusal && group.exists) {
            byReason[group.refusal->text()].append(&group);
        }
    }
    QList<Error> errors;
    for (const QList<const Group*>& groups : std::as_const(byReason)) {
        Error& error = errors.emplace_back(*groups.first()->refusal);
        error.message.prepend(QString("Only offsets are read for %1, by SQL, so rejected rows go unseen. ")
                                  .arg(groups.size() == 1 ? groups.first()->parent.name.sql()
                                                          : counted(groups.size(), "pipe")));
    }
    return errors;
}

void Fleet::assessGroup(Group& group, Time staleAfter, Snapshot& snapshot, QSet<QString>& changedKeys)
{
    const Time now = snapshot.at;
    const QString pipe = group.parent.name.sql();
    const Choice inherited = combined(choices.value(group.parent.key()), {defaultRhythm});
    for (auto& [name, member] : group.members) {
        Record& record = member.record;
        ChannelState state{.key = member.key, .pipe = pipe, .position = snapshot.channels.size()};
        state.choice = combined(choices.value(member.key), inherited);
        state.muted = state.choice.mutedUntil > now;
        state.refused = group.exists && group.refusal;
        state.parentMuted = inherited.mutedUntil > now;
        state.verdict =
            judge(record.track, {now, staleAfter, group.pollError.has_value(), name == elasticName,
                                 record.listed.createdAt, state.choice.rhythm});
        describe(record, state);
        state.table = group.table.name.isEmpty() ? record.listed.table : group.table;

        const bool awaitingPoll =
            !group.pollError && (state.verdict.health == Health::Stale || state.sampledAt == 0);
        if (!awaitingPoll && record.note(state.verdict, now)) {
            changedKeys.insert(member.key);
        }
        if (!state.muted && record.alert.update(state.verdict, now)) {
            m_notices.add(group.parent, name, state.verdict);
        }
        const bool troubled = record.alert.active(now);
        state.acknowledged = troubled && state.choice.acknowledgedAt >= record.alert.worsenedAt;
        state.alerting = troubled && !state.acknowledged && !state.muted;
        snapshot.readAt = record.track.goneAt ? snapshot.readAt : std::max(snapshot.readAt, state.sampledAt);
        snapshot.channels.append(std::move(state));
    }
    compareWithSiblings(std::span(snapshot.channels).last(group.members.size()));
}

QList<const Record*> Fleet::records() const
{
    QList<const Record*> all;
    for (const auto& [key, group] : m_groups) {
        for (const auto& [name, member] : group.members) {
            all.append(&member.record);
        }
    }
    return all;
}

const Record* Fleet::find(const Parent& parent, const QString& name) const
{
    const auto group = m_groups.find(parent.key());
    return group != m_groups.end() && group->second.members.contains(name)
               ? &group->second.members.at(name).record
               : nullptr;
}

QStringList Fleet::forgetGone(Time now)
{
    QStringList keys;
    for (auto& [key, group] : m_groups) {
        std::erase_if(group.members, [&](const auto& entry) {
            const Member& member = entry.second;
            const bool forgotten = !member.listed && now - member.record.track.goneAt.value_or(now) > oneDay;
            if (forgotten) {
                keys.append(member.key);
            }
            return forgotten;
        });
    }
    std::erase_if(m_groups,
                  [](const auto& entry) { return !entry.second.exists && entry.second.members.empty(); });
    return keys;
}

Fleet::Group& Fleet::groupOf(const Parent& parent)
{
    return m_groups.try_emplace(parent.key(), Group{parent}).first->second;
}

Fleet::Member& Fleet::enrol(Group& group, const QString& name)
{
    if (const auto known = group.members.find(name); known != group.members.end()) {
        return known->second;
    }
    Member member{{group.parent, {name}}, Record::channelKey(group.parent, name)};
    if (!group.members.empty()) {
        member.record.listed.table = group.members.begin()->second.record.listed.table;
    }
    return group.members.emplace(name, std::move(member)).first->second;
}

void Fleet::relist(Group& group, const QList<ListedChannel>& channels)
{
    for (auto& [name, member] : group.members) {
        member.listed = false;
    }
    for (const ListedChannel& channel : channels) {
        Member& member = enrol(group, channel.name);
        member.record.listed = channel;
        member.listed = true;
    }
}

} // namespace snowdesk::streaming
