#include "core/migration/Survey.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/migration/Pipes.h"
#include "core/streaming/Discovery.h"
#include "core/streaming/StatusClient.h"

namespace snowdesk::migration {
namespace {

// One table's part of a look.
struct Look {
    TableProgress table;
    Evidence evidence;
    QHash<QString, QString> listedNames; // the hand-over's name for each new channel, by the account's
    bool readsColumns = true;
    qsizetype statements = 0; // as Survey::statements
};

// The reading of the account that a look's tables share.
struct SharedListing {
    QDateTime askedAt = QDateTime::currentDateTimeUtc();
    streaming::AccountChannels channels;
};

Result<QList<streaming::ListedChannel>> channelsOf(const streaming::Parent& parent, Look& look,
                                                   const SharedListing& shared, Connection& connection,
                                                   const std::stop_token& stop)
{
    if (auto channels = shared.channels.of(parent)) {
        return std::move(*channels);
    }
    ++look.statements;
    // A pipe may not exist yet, but a table that the role cannot see must not pass for a quiet one.
    return parent.classic ? streaming::showChannels(connection, parent, stop)
                          : streaming::listChannels(connection, parent, stop);
}

// Recording the offsets again must not lose a channel that went after they were first recorded.
void addDropped(Evidence& evidence, const QList<HandedOver>& recorded)
{
    const qsizetype seen = evidence.classic.size();
    for (const HandedOver& channel : recorded) {
        if (!std::ranges::binary_search(evidence.classic.cbegin(), evidence.classic.cbegin() + seen,
                                        channel.classicName, {}, &ClassicChannel::name)) {
            evidence.classic.append(
                {channel.classicName, channel.offset, channel.rowSequencer, evidence.askedAt, false, true});
        }
    }
    std::ranges::sort(evidence.classic, {}, &ClassicChannel::name);
}

Status readClassic(Look& look, const SharedListing& shared, Connection& connection,
                   const std::stop_token& stop)
{
    // Taken out first, so that a failed reading leaves no old offsets for a forced gate to record.
    const QList<ClassicChannel> earlier = std::exchange(look.evidence.classic, {});
    TRY_LET(shown, channelsOf({look.table.table, true}, look, shared, connection, stop));
    QList<ClassicChannel> channels;
    for (const streaming::ListedChannel& channel : std::as_const(shown)) {
        channels.append({channel.name, channel.offset, channel.rowSequencer});
    }
    look.evidence.channelCount = channels.size();
    look.evidence.classic = followed(channels, earlier, QDateTime::currentDateTimeUtc());
    addDropped(look.evidence, look.table.channels);
    return {};
}

// Opening a channel may fold its name to upper case.
Status listNewChannels(Look& look, const SharedListing& shared, Connection& connection,
                       const std::stop_token& stop)
{
    TRY_LET(listed, channelsOf({look.table.pipeName()}, look, shared, connection, stop));
    QHash<QString, const streaming::ListedChannel*> exact;
    QHash<QString, const streaming::ListedChannel*> folded;
    for (const streaming::ListedChannel& channel : std::as_const(listed)) {
        exact.insert(channel.name, &channel);
        folded.insert(channel.name.toUpper(), &channel);
    }
    for (const HandedOver& channel : std::as_const(look.table.channels)) {
        if (const auto* found = exact.value(channel.newName, folded.value(channel.newName.toUpper()))) {
            look.listedNames.insert(found->name, channel.newName);
            look.evidence.newChannels.insert(channel.newName, {found->offset});
        }
    }
    return {};
}

Status readTable(Look& look, const SharedListing& shared, Connection& connection, const std::stop_token& stop)
{
    const Phase phase = look.table.phase;
    Evidence& evidence = look.evidence;
    evidence.newChannels.clear();
    evidence.statusProblem.clear();
    evidence.askedAt = shared.askedAt;
    evidence.account = connection.identity().account;
    if (look.table.belongsElsewhere(evidence.account)) {
        evidence.classic.clear();
        return fail("Its migration is in the account " + look.table.account + '.',
                    "Connect to that, or go back to Assess to start again here.");
    }
    if (phase >= Phase::Stop) {
        TRY(readClassic(look, shared, connection, stop));
    } else {
        evidence.classic.clear();
    }
    if (!evidence.shape && look.readsColumns) {
        Result<TableShape> shape = readShape(connection, look.table.table, stop);
        look.statements += shape ? 0 : 1;
        TRY(shape);
        evidence.shape = std::move(*shape);
    }
    return phase >= Phase::Confirm ? listNewChannels(look, shared, connection, stop) : Status();
}

qsizetype parentsToList(const QList<Look>& looks)
{
    qsizetype count = 0;
    for (const Look& look : looks) {
        count += (look.table.phase >= Phase::Stop ? 1 : 0) + (look.table.phase >= Phase::Confirm ? 1 : 0);
    }
    return count;
}

// The other tables would fare no better.
bool endsTheLook(const Error& error)
{
    return isExpired(error) || isUnanswered(error) || isCancelled(error);
}

void takeStatuses(Look& look, const Result<streaming::Statuses>& statuses)
{
    if (!statuses) {
        look.evidence.statusProblem = "Only offsets are read, by SQL. " + statuses.error().text();
        return;
    }
    for (const auto& [listedName, name] : look.listedNames.asKeyValueRange()) {
        if (const auto status = statuses->constFind(listedName); status != statuses->cend()) {
            look.evidence.newChannels[name] = {status->offset, status->rowsRejected,
                                               status->valid() ? QString() : status->code,
                                               status->lastError.message};
        }
    }
}

void readAllStatuses(QList<Look>& looks, const Profile& profile, const std::stop_token& stop)
{
    QList<Look*> asking;
    QList<streaming::StatusQuery> queries;
    for (Look& look : looks) {
        if (!look.listedNames.isEmpty()) {
            asking.append(&look);
            queries.append({look.table.pipeName(), look.listedNames.keys()});
        }
    }
    const auto answers = streaming::readStatuses(profile, queries, stop);
    for (qsizetype index = 0; index < asking.size(); ++index) {
        takeStatuses(*asking[index], answers[index]);
    }
}

Status checkPipes(QList<Look>& looks, Connection& connection, const std::stop_token& stop)
{
    QList<TableProgress> tables;
    QList<Evidence*> unchecked;
    for (Look& look : looks) {
        if (look.table.phase != Phase::Pipe) {
            look.evidence.plannedFor.reset();
        } else if (look.table.pipe && look.evidence.plannedFor != look.table.pipe) {
            tables.append(look.table);
            unchecked.append(&look.evidence);
        }
    }
    LivePipes live;
    TRY(readPipes(live, tables, connection, stop));
    for (qsizetype index = 0; index < tables.size(); ++index) {
        unchecked[index]->plannedFor = tables[index].pipe;
        unchecked[index]->pipePlan = planPipe(tables[index], live);
    }
    return {};
}

} // namespace

QList<ClassicChannel> followed(QList<ClassicChannel> current, const QList<ClassicChannel>& earlier,
                               const QDateTime& answeredAt)
{
    QHash<QString, const ClassicChannel*> known;
    for (const ClassicChannel& channel : earlier) {
        known.insert(channel.name, &channel);
    }
    for (ClassicChannel& channel : current) {
        const ClassicChannel* before = known.take(channel.name);
        if (before && !before->gone && before->offset == channel.offset &&
            before->rowSequencer == channel.rowSequencer) {
            channel = *before;
        } else {
            channel.stillSince = answeredAt;
            channel.seenMoving = !earlier.isEmpty();
        }
    }
    // One that has gone still needs a place in the hand-over.
    for (const ClassicChannel* before : std::as_const(known)) {
        ClassicChannel& channel = current.emplace_back(*before);
        channel.stillSince = std::exchange(channel.gone, true) ? channel.stillSince : answeredAt;
    }
    std::ranges::sort(current, {}, &ClassicChannel::name);
    return current;
}

Result<Survey> discoverTables(Connection& connection, const Progress& progress, const Survey& earlier,
                              const std::stop_token& stop)
{
    TRY_LET(found, streaming::discover(connection, stop, ResultSet())); // pipes are of no interest here
    Survey survey{.complete = found.complete};
    const auto add = [&](const sql::ObjectName& table, qsizetype channels) {
        const QString name = table.sql();
        survey.tables[name] = {
            .table = table, .channelCount = channels, .classic = earlier.tables[name].classic};
    };
    for (const TableProgress& table : progress.tables) {
        add(table.table, 0);
    }
    for (const streaming::ChannelListing& listing : found.listings) {
        if (listing.parent.classic) {
            add(listing.parent.name, listing.channels.size());
        }
    }
    return survey;
}

Result<Survey> lookAt(const QStringList& names, Connection& connection, const Profile& profile,
                      const Progress& progress, Survey survey, const std::stop_token& stop, Meter* meter)
{
    QList<Look> looks;
    for (const QString& name : names) {
        Evidence evidence = survey.tables.value(name);
        const TableProgress table = progress.tables.value(name, {evidence.table});
        evidence.table = table.table;
        looks.append({.table = table, .evidence = evidence, .readsColumns = survey.readsColumns});
    }
    SharedListing shared;
    survey.statements = 0;
    if (survey.complete && parentsToList(looks) > 1) {
        TRY_LET(channels, streaming::AccountChannels::read(connection, stop));
        shared.channels = std::move(channels);
        survey.statements = 1;
    }
    Look* const each = looks.data();
    TRY(forEachIndex(looks.size(), connection.width(), [&](qsizetype index) -> Status {
        const Status read = readTable(each[index], shared, connection, stop);
        each[index].evidence.error = read ? std::nullopt : std::optional(read.error());
        if (meter) {
            meter->total = names.size();
            ++meter->done;
        }
        return !read && endsTheLook(read.error()) ? read : Status();
    }));
    TRY(checkPipes(looks, connection, stop));
    readAllStatuses(looks, profile, stop);
    if (stop.stop_requested()) {
        return fail(cancelled());
    }
    for (const Look& look : std::as_const(looks)) {
        survey.tables[look.table.table.sql()] = look.evidence;
        survey.statements += look.statements;
    }
    return survey;
}

std::chrono::milliseconds lookInterval(const Progress& progress)
{
    const qint64 watched = std::ranges::count_if(
        progress.tables, [](const TableProgress& table) { return table.phase >= Phase::Stop; });
    return std::chrono::milliseconds(std::min(progress.settleSeconds, 20) * qint64(250) + watched * 50);
}

} // namespace snowdesk::migration
