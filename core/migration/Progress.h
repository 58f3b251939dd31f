#pragma once

#include "core/sql/Names.h"

#include <QDateTime>
#include <QMap>

#include <optional>

namespace snowdesk::migration {

// The steps of a migration. Each but the last ends at a gate.
enum class Phase { Assess, Pipe, Stop, Confirm, Code, Resume, Done };

// In the order of their enums, as the project file and the command line spell them.
inline const QStringList phaseNames = {"assess", "pipe", "stop", "confirm", "code", "resume", "done"};
inline const QStringList pipeKindNames = {"default", "by-name", "transform", "existing"};
inline const QStringList eventKindNames = {"passed", "forced", "reopened", "alarm"};

QString phaseName(Phase phase);
QString phaseTitle(Phase phase);

struct Column {
    QString name;
    QString type; // as DESC TABLE gives it

    bool operator==(const Column&) const = default;
};

struct PipeChoice {
    enum class Kind { Default, ByName, Transform, Existing };

    Kind kind = Kind::Default;
    QString name; // a stored name in the table's schema
    bool clusters = false;
    QString role;          // the writer's; empty for no grants
    QList<Column> columns; // what a transform loads

    bool operator==(const PipeChoice&) const = default;
};

// One classic channel as it stood when its writers had stopped.
struct HandedOver {
    QString classicName;
    QString newName;
    QString offset;
    QString rowSequencer;      // shows a writer that sends no offsets
    qint64 rejectedBefore = 0; // by the new channel, in trials before the cut-over
    QString resumedAt;         // the new channel's offset when the last gate was passed

    bool operator==(const HandedOver&) const = default;
};

struct KafkaConnector {
    QString name;          // empty when the writer is not the Kafka connector
    bool prefixed = false; // its classic channels already start with that name

    bool operator==(const KafkaConnector&) const = default;
};

struct ScanSummary {
    QString folder; // empty before the first scan
    qint64 files = 0;
    qint64 findings = 0;

    bool operator==(const ScanSummary&) const = default;
};

struct Event {
    enum class Kind { Passed, Forced, Reopened, Alarm };

    QDateTime at;
    Kind kind = Kind::Passed;
    Phase phase = Phase::Assess;
    QString detail;
    QString reason;  // for forcing
    QString subject; // of an alarm, so that it is raised once; or that the account changed

    bool operator==(const Event&) const = default;
};

struct TableProgress {
    sql::ObjectName table;
    Phase phase = Phase::Assess;
    std::optional<PipeChoice> pipe;
    QList<HandedOver> channels;
    QMap<QString, QString> clientOffsets; // by classic channel
    KafkaConnector kafka;
    ScanSummary scan;
    QList<Event> log; // only ever added to
    QString account;  // where it last passed Assess

    // The default pipe until another is chosen.
    sql::ObjectName pipeName() const;
    // Development and production often have tables of the same name.
    bool belongsElsewhere(const QString& connected) const
    {
        return phase > Phase::Assess && !account.isEmpty() && account != connected;
    }
    // How the gate was last passed; null when the table has not got past it.
    const Event* passage(Phase gate) const;
    // Those raised since the offsets were last recorded.
    QList<Event> alarms() const;

    bool operator==(const TableProgress&) const = default;
};

// What a month costs, in credits.
struct Costs {
    double gigabytes = 1000; // uncompressed
    double creditsPerGigabyte = 0.0037;
    double classicClients = 1;
    double classicCompute = 0;

    double flat() const { return gigabytes * creditsPerGigabyte; }
    double classic() const;
    bool operator==(const Costs&) const = default;
};

// The content of snowdesk-migration.json.
struct Progress {
    static constexpr const char* fileName = "snowdesk-migration.json";
    static constexpr int format = 1;
    static constexpr int longestSettling = 86400;

    int settleSeconds = 120;
    Costs costs;
    QMap<QString, TableProgress> tables; // by full name in SQL form

    static Result<Progress> parse(const QByteArray& bytes, const QString& path);
    QByteArray serialize() const;

    // Adds the table if it has no progress yet.
    TableProgress& of(const sql::ObjectName& table);
    bool operator==(const Progress&) const = default;
};

// "A, B, C and 4 more"
QString someOf(const QStringList& names);

} // namespace snowdesk::migration
