#pragma once

#include "core/migration/Gates.h"
#include "core/migration/Handover.h"
#include "core/migration/Pipes.h"
#include "core/workspace/Project.h"

// The migration's use cases. Tables are named in full, in SQL form. An edit starts from the progress file as
// it is on disk at that moment, so the window and the command line can work side by side.
namespace snowdesk::migration {

struct TableState {
    QString name;
    TableProgress progress;
    Evidence evidence;
    Gate gate;
    QList<Event> alarms; // without those that were answered by forcing the last gate
    bool hasUnsavedAlarm = false;
};

// The progress file as it is on disk now. Empty progress when the project has none.
Result<Progress> readProgress(const Project& project);

// Every table that the account or the project knows, by name.
QList<TableState> listTables(const Progress& progress, const Survey& survey);

QList<TableProgress> progressOf(const QList<TableState>& tables);
bool anyRecorded(const QList<TableState>& tables);
// Fails when none of them has its offsets recorded, or when a classic channel has moved on since.
Result<QList<TableProgress>> handedOver(const QList<TableState>& tables);

// As CSV, or else as JSON.
Status exportHandover(const QList<TableState>& tables, const QString& path, bool asCsv);

Result<FileEdits> setCosts(const Project& project, const Costs& costs);
Result<FileEdits> setSettling(const Project& project, int seconds);
Result<FileEdits> raiseAlarms(const Project& project, const Survey& survey);
Result<FileEdits> goBack(const Project& project, const QStringList& names, Phase phase);

// Each of these changes those of the named tables that are at its step, and fails when none is.
Result<FileEdits> choosePipes(const Project& project, const QStringList& names, const Survey& survey,
                              const PipeRequest& request);
Result<FileEdits> takeRecords(const Project& project, const QStringList& names, const CsvTable& sheet,
                              const QString& path);
Result<FileEdits> chooseChannelNames(const Project& project, const QStringList& names,
                                     const KafkaConnector& kafka);
Result<FileEdits> recordScan(const Project& project, const QStringList& names, const ScanSummary& scan);

struct Passing {
    QStringList names;
    Phase phase = Phase::Assess;
    QString reason; // forces the gates that are closed
};

// Reads the tables once more, since a gate is never passed on old evidence. The result holds no others.
Result<Survey> lookBeforePassing(const Project& project, Connection& connection, const Profile& profile,
                                 Survey survey, const Passing& passing, const std::stop_token& stop);

// Passes the gates that `fresh`, from lookBeforePassing, shows to be open. Fails when it passes none.
Result<FileEdits> passGates(const Project& project, const Survey& fresh, const Passing& passing);

} // namespace snowdesk::migration
