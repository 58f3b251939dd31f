#pragma once

#include "core/migration/Survey.h"

// What readings of the channels say about a table's stop and its resumption.
namespace snowdesk::migration {

// How long the channel had provably held still when the evidence was asked for.
qint64 stillSeconds(const ClassicChannel& channel, const Evidence& evidence);

// Where a new channel stands. The worst come first.
enum class ResumeState { Below, Rejecting, Invalid, Unordered, Unchecked, NotOpened, Waiting, Beyond };

QString resumeStateName(ResumeState state);
// What it means, and what to do.
QString resumeStateMeaning(ResumeState state);

struct Resumption {
    HandedOver channel;
    NewChannel now;
    ResumeState state = ResumeState::NotOpened;

    std::optional<qint64> newlyRejected() const;
    // Snowflake's own words for a channel that is invalid or rejects rows.
    QString problem() const { return newlyRejected() > 0 ? now.lastError : now.fault; }
};

QList<Resumption> resumptionsOf(const TableProgress& table, const Evidence& evidence);

// Alarms that the evidence calls for and the table does not have yet.
QList<Event> newAlarms(const TableProgress& table, const Evidence& evidence);

// How the subject of an alarm about a classic channel starts.
inline const QString classicSubject = QStringLiteral("classic ");

} // namespace snowdesk::migration
