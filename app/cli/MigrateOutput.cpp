#include "app/cli/MigrateOutput.h"

#include "core/base/Text.h"
#include "core/migration/Watching.h"

namespace snowdesk::cli {
namespace {

using migration::Phase;
using migration::TableState;

// The rows of one step, for a table on screen and for JSON alike.
struct StepDetails {
    const char* key = nullptr;
    QStringList fields;
    QList<QList<Json>> rows;
};

StepDetails hazardDetails(const TableState& table)
{
    StepDetails details{"hazards", {"column", "type", "code", "kept_by_transform", "change"}};
    for (const auto& hazard : hazardsOf(table.evidence.shape.value_or(migration::TableShape()))) {
        details.rows.append({hazard.column, hazard.type, hazard.code, hazard.keptByTransform, hazard.change});
    }
    return details;
}

StepDetails stillnessDetails(const TableState& table)
{
    StepDetails details{"channels", {"channel", "offset", "still_seconds", "seen_moving"}};
    for (const auto& channel : table.evidence.classic) {
        details.rows.append({channel.name, orNull(channel.offset), stillSeconds(channel, table.evidence),
                             channel.seenMoving});
    }
    return details;
}

StepDetails comparisonDetails(const TableState& table)
{
    StepDetails details{"channels", {"channel", "offset", "client_offset", "state", "new_channel"}};
    for (const auto& row : compareRecords(table.progress)) {
        details.rows.append({row.channel.classicName, orNull(row.channel.offset), orNull(row.clientOffset),
                             agreementName(row.agreement), orNull(row.channel.newName)});
    }
    return details;
}

StepDetails resumptionDetails(const TableState& table)
{
    StepDetails details{"channels",
                        {"new_channel", "handed_over", "offset", "newly_rejected", "state", "problem"}};
    for (const auto& row : resumptionsOf(table.progress, table.evidence)) {
        const auto rejected = row.newlyRejected();
        details.rows.append({row.channel.newName, orNull(row.channel.offset), orNull(row.now.offset),
                             rejected ? Json(*rejected) : Json(), resumeStateName(row.state),
                             orNull(row.problem())});
    }
    return details;
}

StepDetails detailsOf(const TableState& table, Phase shown)
{
    switch (table.progress.phase < shown ? Phase::Done : shown) {
    case Phase::Assess:
        return hazardDetails(table);
    case Phase::Stop:
        return stillnessDetails(table);
    case Phase::Confirm:
        return comparisonDetails(table);
    case Phase::Resume:
        return resumptionDetails(table);
    default:
        return {};
    }
}

void printDetails(const StepDetails& details)
{
    QList<QStringList> rows;
    for (const QList<Json>& values : details.rows) {
        QStringList& cells = rows.emplace_back();
        for (const Json& value : values) {
            const QString written = value.is_null() ? QString() : QString(toBytes(value));
            cells.append(value.is_string() ? value.get<QString>() : written);
        }
    }
    if (!rows.isEmpty()) {
        printTable(details.fields.join(',').toUpper().replace('_', ' ').split(','), rows);
    }
}

} // namespace

Json migrationJson(const QList<TableState>& tables, Phase shown)
{
    Json list = Json::array();
    for (const TableState& table : tables) {
        Json entry = {{"table", table.name},
                      {"step", phaseName(table.progress.phase)},
                      {"classic_channels", table.evidence.channelCount},
                      {"pipe", table.progress.pipe ? Json(table.progress.pipeName().sql()) : Json()},
                      {"gate", {{"open", table.gate.open}, {"summary", table.gate.summary}}},
                      {"alarms", Json::array()}};
        for (const migration::Event& alarm : table.alarms) {
            entry["alarms"].push_back(alarm.detail);
        }
        if (shown == Phase::Pipe) {
            entry["sql"] = pipeScript(table.progress);
        }
        if (const StepDetails details = detailsOf(table, shown); details.key) {
            Json& rows = entry[details.key] = Json::array();
            for (const QList<Json>& values : details.rows) {
                Json& row = rows.emplace_back();
                for (qsizetype index = 0; index < values.size(); ++index) {
                    row[details.fields[index].toStdString()] = values[index];
                }
            }
        }
        list.push_back(std::move(entry));
    }
    return {{"tables", std::move(list)}};
}

void printMigration(const QList<TableState>& tables, Phase shown)
{
    for (const TableState& table : tables) {
        const Phase phase = table.progress.phase;
        const QString gate = table.gate.open ? ", gate open" : ", gate closed";
        printLine(
            QString("%1: %2%3. %4")
                .arg(table.name, phaseName(phase), phase == Phase::Done ? "" : gate, table.gate.summary));
        for (const migration::Event& alarm : table.alarms) {
            printLine("ALARM: " + alarm.detail);
        }
        if (const QString script = shown == Phase::Pipe ? pipeScript(table.progress) : "";
            !script.isEmpty()) {
            printLine(script);
        }
        printDetails(detailsOf(table, shown));
        if (shown != Phase::Done) {
            printLine({});
        }
    }
    if (tables.isEmpty()) {
        printLine("The role sees no table with classic channels.");
    }
}

Json assessmentJson(const migration::Costs& costs)
{
    Json differences = Json::array();
    for (const auto& [area, classic, highPerformance] : migration::architectureDifferences()) {
        differences.push_back({{"area", area}, {"classic", classic}, {"high_performance", highPerformance}});
    }
    return {{"differences", differences},
            {"monthly_credits", {{"high_performance", costs.flat()}, {"classic", costs.classic()}}}};
}

void printAssessment(const migration::Costs& costs)
{
    QList<QStringList> rows;
    for (const auto& [area, classic, highPerformance] : migration::architectureDifferences()) {
        rows.append({area, classic, highPerformance});
    }
    printTable({"", "CLASSIC", "HIGH-PERFORMANCE"}, rows);
    printLine(QString("\nFor %1 GB and %2 classic clients. ").arg(costs.gigabytes).arg(costs.classicClients) +
              costComparison(costs));
}

Json scanJson(const migration::Scan& scan)
{
    Json findings = Json::array();
    for (const migration::Finding& finding : scan.findings) {
        findings.push_back({{"file", finding.place.file},
                            {"line", finding.place.line},
                            {"code", finding.code},
                            {"message", finding.message()},
                            {"replacement", finding.replacement}});
    }
    return {{"files", scan.files}, {"findings", std::move(findings)}};
}

void printScan(const migration::Scan& scan)
{
    for (const migration::Finding& finding : scan.findings) {
        printLine(diagnosticLine({finding.code, Severity::Warning, finding.message(), {}, finding.place}));
    }
    tell(counted(scan.findings.size(), "finding") + " in " + counted(scan.files, "file") + '.');
}

} // namespace snowdesk::cli
