#include "core/migration/Gates.h"

#include "core/base/Text.h"
#include "core/migration/Handover.h"
#include "core/migration/Watching.h"
#include "core/streaming/Offsets.h"

namespace snowdesk::migration {
namespace {

// "Behind: A, B. Missing record: C."
template <typename State>
QString byState(const QMap<State, QStringList>& channels, QString (*nameOf)(State))
{
    QStringList sentences;
    for (const auto& [state, names] : channels.asKeyValueRange()) {
        const QString name = nameOf(state);
        sentences.append(name.first(1).toUpper() + name.sliced(1) + ": " + someOf(names) + '.');
    }
    return sentences.join(' ');
}

Gate assessGate(const Evidence& evidence)
{
    const QString channels = counted(evidence.channelCount, "classic channel");
    if (evidence.channelCount > channelsPerPipe) {
        return {false, channels + " are more than the " + grouped(channelsPerPipe) +
                           " that a pipe takes. Drop dead channels, or merge writers."};
    }
    const qsizetype hazards = hazardsOf(evidence.shape.value_or(TableShape())).size();
    return {true, channels + ", within a pipe's " + grouped(channelsPerPipe) + ". " +
                      counted(hazards, "silent data change") + " to review."};
}

Gate pipeGate(const TableProgress& table, const Evidence& evidence)
{
    if (!table.pipe) {
        return {false, "Choose a pipe."};
    }
    if (evidence.plannedFor != table.pipe) {
        return {false, "The pipe has not been checked yet."};
    }
    if (const Status fits = requireNoErrors(evidence.pipePlan.diagnostics); !fits) {
        return {false, fits.error().text()};
    }
    if (!evidence.pipePlan.steps.isEmpty()) {
        return {false, counted(evidence.pipePlan.steps.size(), "change") + " to push first."};
    }
    const bool isDefault = table.pipe->kind == PipeChoice::Kind::Default;
    return {true, table.pipeName().sql() + (isDefault ? " appears at its first use. " : " exists. ") +
                      (table.pipe->role.isEmpty() ? "No role's grants were checked."
                                                  : table.pipe->role + " has the grants.")};
}

Gate stopGate(const Evidence& evidence, int settleSeconds)
{
    if (evidence.classic.isEmpty()) {
        return {false, "Snowflake lists no classic channel on this table, so there is no offset to record."};
    }
    QStringList moving;
    QStringList gone;
    qint64 shortest = settleSeconds;
    for (const ClassicChannel& channel : evidence.classic) {
        const qint64 still = stillSeconds(channel, evidence);
        shortest = std::min(shortest, still);
        if (channel.seenMoving && still < settleSeconds) {
            moving.append(channel.name);
        }
        if (channel.gone) {
            gone.append(channel.name);
        }
    }
    if (shortest == settleSeconds) {
        return {true, QString("%1 held still for %2 s.")
                              .arg(counted(evidence.classic.size(), "channel"), grouped(settleSeconds)) +
                          (gone.isEmpty() ? "" : " Gone, and taken as last seen: " + someOf(gone) + '.')};
    }
    const QString wait = QString("Still for %1 of %2 s.").arg(grouped(shortest), grouped(settleSeconds));
    return {false, moving.isEmpty() ? wait : "Moving: " + someOf(moving) + ". " + wait};
}

const QString accountSubject = QStringLiteral("account");

// In its present account.
bool wasConfirmed(const TableProgress& table)
{
    bool confirmed = false;
    for (const Event& event : table.log) {
        const bool confirms = event.phase == Phase::Confirm &&
                              (event.kind == Event::Kind::Passed || event.kind == Event::Kind::Forced);
        confirmed = confirms || (confirmed && event.subject != accountSubject);
    }
    return confirmed;
}

// A writer resumes from its channel's own offset, so one left by a trial would skip or repeat rows.
QStringList withTrialOffsets(const TableProgress& table, const Evidence& evidence)
{
    QStringList names;
    for (const HandedOver& channel : wasConfirmed(table) ? QList<HandedOver>() : table.channels) {
        const QString offset = evidence.newChannels.value(channel.newName).offset;
        if (!offset.isEmpty() &&
            streaming::compareOffsets(offset, channel.offset) != streaming::Order::Same) {
            names.append(channel.newName);
        }
    }
    return names;
}

Gate confirmGate(const TableProgress& table, const Evidence& evidence)
{
    if (table.clientOffsets.isEmpty()) {
        return {false, "Give the client's own records, to compare with Snowflake's offsets."};
    }
    QMap<Agreement, QStringList> others;
    for (const Comparison& comparison : compareRecords(table)) {
        if (comparison.agreement != Agreement::Matching) {
            others[comparison.agreement].append(comparison.channel.classicName);
        }
    }
    if (!others.isEmpty()) {
        return {false, byState(others, agreementName)};
    }
    if (const QStringList used = withTrialOffsets(table, evidence); !used.isEmpty()) {
        return {false, "The pipe already has another offset for " + someOf(used) +
                           ". Drop those channels, or choose new names."};
    }
    return {true, "The client's records match on " + counted(table.channels.size(), "channel") + '.'};
}

Gate codeGate(const TableProgress& table)
{
    const ScanSummary& scan = table.scan;
    if (!table.kafka.name.isEmpty()) {
        return {true, "The Kafka connector moves by its settings, which Snowdesk cannot check."};
    }
    if (scan.folder.isEmpty()) {
        return {false, "Scan the writer's source folder."};
    }
    if (scan.files == 0) {
        return {false, scan.folder + " holds no source or build file."};
    }
    if (scan.findings > 0) {
        return {false, counted(scan.findings, "finding") + " in " + scan.folder + ". Fix, and scan again."};
    }
    return {true, "No use of the classic SDK in " + counted(scan.files, "file") + " of " + scan.folder + '.'};
}

Gate resumeGate(const TableProgress& table, const Evidence& evidence)
{
    if (table.channels.isEmpty()) {
        return {false, "No offset was handed over, so there is nothing to watch."};
    }
    QMap<ResumeState, QStringList> others;
    for (const Resumption& resumption : resumptionsOf(table, evidence)) {
        if (resumption.state != ResumeState::Beyond) {
            others[resumption.state].append(resumption.channel.newName);
        }
    }
    if (!others.isEmpty()) {
        return {false, (byState(others, resumeStateName) + ' ' + evidence.statusProblem).trimmed()};
    }
    return {true, counted(table.channels.size(), "channel") +
                      " committed beyond the hand-over, with no new rejected rows."};
}

Gate stepGate(const TableProgress& table, const Evidence& evidence, int settleSeconds)
{
    switch (table.phase) {
    case Phase::Assess:
        return assessGate(evidence);
    case Phase::Pipe:
        return pipeGate(table, evidence);
    case Phase::Stop:
        return stopGate(evidence, settleSeconds);
    case Phase::Confirm:
        return confirmGate(table, evidence);
    case Phase::Code:
        return codeGate(table);
    default:
        return resumeGate(table, evidence);
    }
}

// What a rehearsal elsewhere recorded proves nothing here.
void tieToAccount(TableProgress& table, const Evidence& evidence)
{
    const QString former = table.account;
    table.account = evidence.account.isEmpty() ? former : evidence.account;
    if (!former.isEmpty() && former != table.account) {
        table.channels.clear();
        table.clientOffsets.clear();
        table.scan = {};
        table.log.append({evidence.askedAt,
                          Event::Kind::Reopened,
                          table.phase,
                          "Started again in the account " + table.account + '.',
                          {},
                          accountSubject});
    }
}

void recordOffsets(TableProgress& table, const Evidence& evidence)
{
    QHash<QString, QString> newNames;
    for (const HandedOver& channel : std::exchange(table.channels, {})) {
        newNames.insert(channel.classicName, channel.newName);
    }
    for (const ClassicChannel& channel : evidence.classic) {
        table.channels.append(
            {channel.name, newNames.value(channel.name, channel.name), channel.offset, channel.rowSequencer});
    }
    if (!table.kafka.name.isEmpty() && !nameChannels(table, table.kafka)) {
        table.kafka = {}; // a channel has appeared that is not the connector's
    }
}

void recordNewChannels(TableProgress& table, const Evidence& evidence)
{
    // After a first confirmation the new channels carry real rows, whose rejection must stay in sight.
    const bool confirmedBefore = wasConfirmed(table);
    for (HandedOver& channel : table.channels) {
        const NewChannel now = evidence.newChannels.value(channel.newName);
        if (table.phase == Phase::Resume) {
            channel.resumedAt = now.offset;
        } else if (!confirmedBefore) {
            channel.rejectedBefore = now.rejected.value_or(0);
        }
    }
}

} // namespace

Gate gateOf(const TableProgress& table, const Evidence& evidence, int settleSeconds)
{
    if (table.phase == Phase::Done) {
        return {true, "The migration is finished."};
    }
    if (evidence.error || !evidence.askedAt.isValid()) {
        return {false, evidence.error ? evidence.error->text() : "The account has not been read."};
    }
    Gate gate = stepGate(table, evidence, settleSeconds);
    if (const qsizetype alarms = table.alarms().size() + newAlarms(table, evidence).size(); alarms > 0) {
        gate = {false, counted(alarms, "alarm") + " raised. " + gate.summary};
    }
    return gate;
}

QString adviceFor(const TableProgress& table, const Evidence& evidence)
{
    if (!table.alarms().isEmpty()) {
        return "Stop the writer at fault, then go back to Stop and record the offsets again, or force the "
               "gate.";
    }
    if (table.channels.isEmpty() || evidence.error || !evidence.askedAt.isValid()) {
        return {};
    }
    if (table.phase == Phase::Confirm && !table.clientOffsets.isEmpty() &&
        withTrialOffsets(table, evidence).isEmpty()) {
        return agreementMeaning(
            std::ranges::min(compareRecords(table), {}, &Comparison::agreement).agreement);
    }
    if (table.phase == Phase::Resume) {
        return resumeStateMeaning(
            std::ranges::min(resumptionsOf(table, evidence), {}, &Resumption::state).state);
    }
    return {};
}

Status passGate(TableProgress& table, const Evidence& evidence, int settleSeconds, const QString& reason)
{
    const Gate gate = gateOf(table, evidence, settleSeconds);
    if (table.phase == Phase::Done || table.belongsElsewhere(evidence.account) ||
        (!gate.open && reason.trimmed().isEmpty())) {
        return fail(gate.summary);
    }
    tieToAccount(table, evidence);
    if (table.phase == Phase::Stop) {
        recordOffsets(table, evidence);
    } else if (table.phase == Phase::Confirm || table.phase == Phase::Resume) {
        recordNewChannels(table, evidence);
    }
    table.log.append({evidence.askedAt, gate.open ? Event::Kind::Passed : Event::Kind::Forced, table.phase,
                      gate.summary, gate.open ? QString() : reason.trimmed()});
    table.phase = Phase(int(table.phase) + 1);
    return {};
}

void reopen(TableProgress& table, Phase phase, const QDateTime& now)
{
    if (phase < table.phase) {
        table.log.append(
            {now, Event::Kind::Reopened, phase, "Came back from " + phaseTitle(table.phase) + '.'});
        table.phase = phase;
        for (HandedOver& channel : table.channels) {
            channel.resumedAt.clear();
        }
    }
}

} // namespace snowdesk::migration
