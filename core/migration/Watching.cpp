#include "core/migration/Watching.h"

#include "core/streaming/Offsets.h"

#include <QSet>

namespace snowdesk::migration {
namespace {

using streaming::Order;

ResumeState resumeStateOf(const Resumption& resumption)
{
    const QString& offset = resumption.now.offset;
    const Order order = streaming::compareOffsets(offset, resumption.channel.offset);
    if (order == Order::Before && !offset.isEmpty()) {
        return ResumeState::Below;
    }
    if (resumption.newlyRejected() > 0) {
        return ResumeState::Rejecting;
    }
    if (!resumption.now.fault.isEmpty()) {
        return ResumeState::Invalid;
    }
    if (order == Order::After) {
        return resumption.now.rejected ? ResumeState::Beyond : ResumeState::Unchecked;
    }
    return order == Order::Unknown ? ResumeState::Unordered : ResumeState::Waiting;
}

QString classicMovement(const ClassicChannel& channel, const HandedOver* recorded)
{
    if (!recorded) {
        return QString("The classic channel %1 was opened after the hand-over.").arg(channel.name);
    }
    if (channel.offset != recorded->offset) {
        return QString("The classic channel %1 moved again, from %2 to %3.")
            .arg(channel.name, streaming::offsetText(recorded->offset),
                 streaming::offsetText(channel.offset));
    }
    if (channel.rowSequencer != recorded->rowSequencer) {
        return QString("The classic channel %1 moved again, with no new offset.").arg(channel.name);
    }
    return {};
}

} // namespace

qint64 stillSeconds(const ClassicChannel& channel, const Evidence& evidence)
{
    return std::max(channel.stillSince.msecsTo(evidence.askedAt) / 1000, qint64(0));
}

QString resumeStateName(ResumeState state)
{
    static constexpr std::array names = {"below hand-over", "rejecting rows", "invalid", "no order",
                                         "rejects unknown", "not opened",     "waiting", "beyond"};
    return names.at(size_t(state));
}

QString resumeStateMeaning(ResumeState state)
{
    static constexpr std::array meanings = {
        "The writer started again before its hand-over, so rows may be stored twice.",
        "Snowflake is dropping rows. The Channels page can load them.",
        "The channel takes no rows until its writer reopens it. The Channels page says why.",
        "The two offsets give no order. Compare them yourself, then force the gate.",
        "The offset has moved on, but rejected rows could not be read.",
        "No writer has opened a channel of this name on the pipe.",
        "The channel is open, and has committed nothing new yet.",
        "It has committed past its hand-over."};
    return meanings.at(size_t(state));
}

std::optional<qint64> Resumption::newlyRejected() const
{
    if (!now.rejected) {
        return {};
    }
    // A total below the earlier one belongs to a channel that was dropped and made again.
    return *now.rejected - (*now.rejected < channel.rejectedBefore ? 0 : channel.rejectedBefore);
}

QList<Resumption> resumptionsOf(const TableProgress& table, const Evidence& evidence)
{
    QList<Resumption> resumptions;
    for (const HandedOver& channel : table.channels) {
        Resumption resumption{channel, evidence.newChannels.value(channel.newName)};
        if (evidence.newChannels.contains(channel.newName)) {
            resumption.state = resumeStateOf(resumption);
        }
        resumptions.append(resumption);
    }
    return resumptions;
}

QList<Event> newAlarms(const TableProgress& table, const Evidence& evidence)
{
    const Event* recording = table.passage(Phase::Stop);
    if (!recording || evidence.askedAt < recording->at) {
        return {};
    }
    QSet<QString> raised;
    for (const Event& alarm : table.alarms()) {
        raised.insert(alarm.subject);
    }
    QList<Event> alarms;
    const auto raise = [&](const QString& subject, const QString& detail) {
        if (!detail.isEmpty() && !raised.contains(subject)) {
            alarms.append({evidence.askedAt, Event::Kind::Alarm, table.phase, detail, {}, subject});
        }
    };

    QHash<QString, const HandedOver*> recorded;
    for (const HandedOver& channel : table.channels) {
        recorded.insert(channel.classicName, &channel);
    }
    for (const ClassicChannel& channel : evidence.classic) {
        raise(classicSubject + channel.name, classicMovement(channel, recorded.value(channel.name)));
    }
    for (const Resumption& resumed : resumptionsOf(table, evidence)) {
        if (resumed.state == ResumeState::Below && table.phase > Phase::Confirm) {
            raise("new " + resumed.channel.newName,
                  QString("The new channel %1 committed %2, below its hand-over %3, so rows may be repeated.")
                      .arg(resumed.channel.newName, resumed.now.offset, resumed.channel.offset));
        }
    }
    return alarms;
}

} // namespace snowdesk::migration
