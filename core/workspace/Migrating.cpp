#include "core/workspace/Migrating.h"

#include "core/base/Files.h"
#include "core/migration/Watching.h"

#include <QFile>

namespace snowdesk::migration {
namespace {

struct ProgressOnDisk {
    QString path;
    FileContent bytes;
    Progress progress;
};

Result<ProgressOnDisk> readProgressFile(const Project& project)
{
    ProgressOnDisk file{project.root + '/' + Progress::fileName};
    if (QFile::exists(file.path)) {
        TRY_LET(bytes, readFile(file.path, 128 * megabyte));
        TRY_LET(progress, Progress::parse(bytes, file.path));
        file.bytes = bytes;
        file.progress = std::move(progress);
    }
    return file;
}

Result<FileEdits> editProgress(const Project& project, const std::function<Status(Progress&)>& change)
{
    TRY_LET(file, readProgressFile(project));
    Progress changed = file.progress;
    TRY(change(changed));
    return changed == file.progress ? FileEdits() : FileEdits{{file.path, file.bytes, changed.serialize()}};
}

Result<QList<TableProgress*>> tablesAt(Progress& progress, const QStringList& names, Phase phase)
{
    QList<TableProgress*> tables;
    for (const QString& name : names) {
        TRY_LET(table, sql::ObjectName::parse(name));
        if (progress.tables.value(name).phase == phase) {
            tables.append(&progress.of(table));
        }
    }
    if (tables.isEmpty()) {
        return fail("None of the chosen tables is at the " + phaseTitle(phase) + " step.");
    }
    return tables;
}

Result<FileEdits> editTables(const Project& project, const QStringList& names, Phase phase,
                             const std::function<Status(TableProgress&)>& change)
{
    return editProgress(project, [&](Progress& progress) -> Status {
        TRY_LET(tables, tablesAt(progress, names, phase));
        for (TableProgress* table : tables) {
            TRY(change(*table));
        }
        return {};
    });
}

// A classic channel that moved on before the migration ended, unless the user has since forced a gate in
// spite of it.
std::optional<Event> alarmAgainstHandover(const TableState& table)
{
    for (const Event& alarm : table.alarms) {
        const auto answers = [&](const Event& event) {
            return event.kind == Event::Kind::Forced && event.at >= alarm.at;
        };
        if (alarm.phase != Phase::Done && alarm.subject.startsWith(classicSubject) &&
            std::ranges::none_of(table.progress.log, answers)) {
            return alarm;
        }
    }
    return std::nullopt;
}

} // namespace

Result<Progress> readProgress(const Project& project)
{
    TRY_LET(file, readProgressFile(project));
    return std::move(file.progress);
}

QList<TableState> listTables(const Progress& progress, const Survey& survey)
{
    QMap<QString, TableProgress> known = progress.tables;
    for (const auto& [name, evidence] : survey.tables.asKeyValueRange()) {
        known[name].table = evidence.table;
    }
    QList<TableState> tables;
    for (const auto& [name, table] : known.asKeyValueRange()) {
        const Evidence evidence = survey.tables[name];
        const QList<Event> unsaved = newAlarms(table, evidence);
        QList<Event> alarms = table.alarms() + unsaved;
        alarms.removeIf([done = table.phase == Phase::Done](const Event& alarm) {
            return done && alarm.phase != Phase::Done;
        });
        tables.append({name, table, evidence, gateOf(table, evidence, progress.settleSeconds), alarms,
                       !unsaved.isEmpty()});
    }
    return tables;
}

QList<TableProgress> progressOf(const QList<TableState>& tables)
{
    QList<TableProgress> progress;
    for (const TableState& table : tables) {
        progress.append(table.progress);
    }
    return progress;
}

bool anyRecorded(const QList<TableState>& tables)
{
    return std::ranges::any_of(tables,
                               [](const TableState& table) { return table.progress.phase > Phase::Stop; });
}

Result<QList<TableProgress>> handedOver(const QList<TableState>& tables)
{
    QList<TableProgress> recorded = progressOf(tables);
    recorded.removeIf([](const TableProgress& table) { return table.phase <= Phase::Stop; });
    if (recorded.isEmpty()) {
        return fail("No offsets have been recorded yet.", "Pass the Stop gate first.");
    }
    for (const TableState& table : tables) {
        if (const std::optional<Event> alarm = alarmAgainstHandover(table)) {
            return fail("The hand-over of " + table.name + " is out of date. " + alarm->detail,
                        "Go back to Stop, and record the offsets again.");
        }
    }
    return recorded;
}

Status exportHandover(const QList<TableState>& tables, const QString& path, bool asCsv)
{
    TRY_LET(recorded, handedOver(tables));
    return writeFile(path, asCsv ? handoverCsv(recorded) : handoverJson(recorded));
}

Result<FileEdits> setCosts(const Project& project, const Costs& costs)
{
    return editProgress(project, [&](Progress& progress) {
        progress.costs = costs;
        return Status();
    });
}

Result<FileEdits> setSettling(const Project& project, int seconds)
{
    if (seconds < 1 || seconds > Progress::longestSettling) {
        return fail(
            QString("The settling time must be from 1 to %1 seconds.").arg(Progress::longestSettling));
    }
    return editProgress(project, [&](Progress& progress) {
        progress.settleSeconds = seconds;
        return Status();
    });
}

Result<FileEdits> raiseAlarms(const Project& project, const Survey& survey)
{
    return editProgress(project, [&](Progress& progress) {
        for (TableProgress& table : progress.tables) {
            table.log += newAlarms(table, survey.tables[table.table.sql()]);
        }
        return Status();
    });
}

Result<FileEdits> goBack(const Project& project, const QStringList& names, Phase phase)
{
    return editProgress(project, [&](Progress& progress) -> Status {
        const Progress before = progress;
        for (const QString& name : names) {
            if (progress.tables.contains(name)) {
                reopen(progress.tables[name], phase, QDateTime::currentDateTimeUtc());
            }
        }
        return progress != before ? Status()
                                  : fail("None of the chosen tables is past " + phaseTitle(phase) + '.');
    });
}

Result<FileEdits> choosePipes(const Project& project, const QStringList& names, const Survey& survey,
                              const PipeRequest& request)
{
    return editProgress(project, [&](Progress& progress) -> Status {
        TRY_LET(tables, tablesAt(progress, names, Phase::Pipe));
        if (tables.size() > 1 && !request.name.isEmpty()) {
            return fail("One pipe loads one table.", "Leave the name out, or choose one table.");
        }
        for (TableProgress* table : tables) {
            const Evidence evidence = survey.tables[table->table.sql()];
            if (!evidence.shape) {
                return fail(evidence.error.value_or(Error{"The table's columns have not been read yet."}));
            }
            TRY_LET(choice, resolvePipe(request, table->table, *evidence.shape));
            table->pipe = choice;
        }
        return {};
    });
}

Result<FileEdits> takeRecords(const Project& project, const QStringList& names, const CsvTable& sheet,
                              const QString& path)
{
    return editProgress(project, [&](Progress& progress) -> Status {
        TRY_LET(tables, tablesAt(progress, names, Phase::Confirm));
        return importRecords(sheet, path, tables);
    });
}

Result<FileEdits> chooseChannelNames(const Project& project, const QStringList& names,
                                     const KafkaConnector& kafka)
{
    return editTables(project, names, Phase::Confirm,
                      [&](TableProgress& table) { return nameChannels(table, kafka); });
}

Result<FileEdits> recordScan(const Project& project, const QStringList& names, const ScanSummary& scan)
{
    return editTables(project, names, Phase::Code, [&](TableProgress& table) {
        table.scan = scan;
        return Status();
    });
}

Result<Survey> lookBeforePassing(const Project& project, Connection& connection, const Profile& profile,
                                 Survey survey, const Passing& passing, const std::stop_token& stop)
{
    TRY_LET(progress, readProgress(project));
    TRY_LET(tables, tablesAt(progress, passing.names, passing.phase));
    Survey chosen;
    for (const TableProgress* table : tables) {
        const QString name = table->table.sql();
        chosen.tables.insert(name, survey.tables.take(name))->plannedFor.reset();
    }
    return lookAt(chosen.tables.keys(), connection, profile, progress, chosen, stop);
}

Result<FileEdits> passGates(const Project& project, const Survey& fresh, const Passing& passing)
{
    return editProgress(project, [&](Progress& progress) -> Status {
        TRY_LET(tables, tablesAt(progress, fresh.tables.keys(), passing.phase));
        QList<Error> refusals;
        for (TableProgress* table : tables) {
            const Evidence evidence = fresh.tables[table->table.sql()];
            table->log += newAlarms(*table, evidence);
            if (const Status passed = passGate(*table, evidence, progress.settleSeconds, passing.reason);
                !passed) {
                refusals.append(
                    {"The gate of " + table->table.sql() + " is closed.", passed.error().message});
            }
        }
        return refusals.size() < tables.size() ? Status() : fail(refusals.first());
    });
}

} // namespace snowdesk::migration
