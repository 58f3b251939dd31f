#pragma once

#include "core/migration/Assessment.h"
#include "core/migration/Meter.h"
#include "core/plan/Plan.h"

namespace snowdesk::migration {

struct ClassicChannel {
    QString name;
    QString offset;
    QString rowSequencer;
    QDateTime stillSince; // the first reading that showed it as it is now
    bool seenMoving = false;
    bool gone = false; // no longer listed, as when its writer drops it on closing
};

struct NewChannel {
    QString offset;
    std::optional<qint64> rejected; // a lifetime total, where the status call gave one
    QString fault;                  // the status code, if it is not healthy
    QString lastError;
};

// What the account showed of one table.
struct Evidence {
    sql::ObjectName table;
    qsizetype channelCount = 0;
    QDateTime askedAt; // before the channels were listed, so that a slow answer never counts as stillness
    QList<ClassicChannel> classic; // read from the Stop step on
    std::optional<TableShape> shape;
    std::optional<PipeChoice> plannedFor;
    Plan pipePlan;
    QHash<QString, NewChannel> newChannels; // those that exist, by the name that the hand-over gives them
    QString statusProblem;                  // why rejected rows are unknown
    std::optional<Error> error;             // why the table could not be read
    QString account;
};

struct Survey {
    QMap<QString, Evidence> tables; // by full name in SQL form
    bool complete = true;           // false when the account's list of channels was cut off
    bool readsColumns = true;       // a watch for alarms does without them
    qsizetype statements = 0;       // of the latest look, those that the next will send again
};

inline const QString cutOffWarning =
    "Snowflake lists at most 10,000 channels at once, so tables may be missing. Use a role that sees fewer.";

// Lists every table that has classic channels or progress. Their columns and pipes are to be read again.
Result<Survey> discoverTables(Connection& connection, const Progress& progress, const Survey& earlier,
                              const std::stop_token& stop);

// Reads what the steps of the named tables depend on. It only reads, and needs no warehouse. Statuses are
// read with the token or key of `profile`.
Result<Survey> lookAt(const QStringList& names, Connection& connection, const Profile& profile,
                      const Progress& progress, Survey survey, const std::stop_token& stop,
                      Meter* meter = nullptr);

// How long a command waits between looks: often enough to see a short settling time, less often with many
// tables.
std::chrono::milliseconds lookInterval(const Progress& progress);

// Stamps `current` with how long each channel has been as it is, given the reading before.
QList<ClassicChannel> followed(QList<ClassicChannel> current, const QList<ClassicChannel>& earlier,
                               const QDateTime& answeredAt);

} // namespace snowdesk::migration
