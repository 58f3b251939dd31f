#include "app/cli/MigrateOutput.h"
#include "app/cli/MigrationRun.h"
#include "core/base/Files.h"
#include "core/migration/Report.h"
#include "core/migration/Starters.h"

#include <cmath>

namespace snowdesk::cli {
namespace {

using migration::Phase;

// A forgotten reason makes the next option look like one.
QString checkReason(const QString& typed)
{
    const QString reason = typed.trimmed();
    return reason.isEmpty() || reason.startsWith('-') ? "--force needs a reason, which the report will show."
                                                      : "";
}

Result<Exit> migrateStatus(Invocation& call)
{
    TRY_LET(run, MigrationRun::online(call));
    return run.finish(Phase::Done);
}

Result<Exit> migrateAssess(Invocation& call)
{
    TRY_LET(run, MigrationRun::online(call));
    migration::Costs costs = run.progress().costs;
    costs.gigabytes = call.number("--gigabytes", costs.gigabytes);
    costs.creditsPerGigabyte = call.number("--rate", costs.creditsPerGigabyte);
    costs.classicClients = call.number("--clients", costs.classicClients);
    costs.classicCompute = call.number("--compute", costs.classicCompute);
    TRY(run.save([&] { return setCosts(run.project(), costs); }));
    const Result<Exit> exit = run.finish(Phase::Assess, assessmentJson(costs));
    if (exit && !call.json()) {
        printAssessment(costs);
    }
    return exit;
}

Result<Exit> migratePipe(Invocation& call)
{
    const qsizetype kind = migration::pipeKindNames.indexOf(call.value("--kind"));
    if (kind < 0 &&
        (call.has("--kind") || call.has("--name") || call.has("--role") || call.has("--cluster"))) {
        return wrongCall("--kind takes one of: " + migration::pipeKindNames.join(", ") + '.');
    }
    TRY_LET(run, MigrationRun::online(call));
    if (kind >= 0) {
        const migration::PipeRequest request{migration::PipeChoice::Kind(kind), call.value("--name"),
                                             call.has("--cluster"), call.value("--role")};
        TRY(run.save([&] { return choosePipes(run.project(), run.names(), run.survey(), request); }));
        TRY(run.look());
    }
    return run.finish(Phase::Pipe);
}

Result<Exit> migrateStop(Invocation& call)
{
    TRY_LET(run, MigrationRun::online(call));
    const double settle = call.number("--settle", run.progress().settleSeconds);
    TRY(run.save([&] { return migration::setSettling(run.project(), int(std::ceil(settle))); }));
    TRY(run.watch(Phase::Stop, call.number("--wait", 2 * settle + 2)));
    return run.finish(Phase::Stop);
}

Result<Exit> migrateConfirm(Invocation& call)
{
    if (call.has("--kafka-prefixed") && !call.has("--kafka")) {
        return wrongCall("--kafka-prefixed needs --kafka.");
    }
    TRY_LET(run, MigrationRun::online(call));
    if (call.has("--kafka")) {
        const migration::KafkaConnector kafka{call.value("--kafka"), call.has("--kafka-prefixed")};
        TRY(run.save([&] { return chooseChannelNames(run.project(), run.names(), kafka); }));
    }
    if (const QString path = call.value("--records"); call.has("--records")) {
        TRY_LET(sheet, readCsv(path, migration::recordColumns));
        TRY(run.save([&] { return migration::takeRecords(run.project(), run.names(), sheet, path); }));
    }
    return run.finish(Phase::Confirm);
}

Result<Exit> migrateScan(Invocation& call)
{
    TRY_LET(scan, migration::scanFolder(call.value("DIR"), call.stop()));
    call.json() ? printJson(scanJson(scan)) : printScan(scan);
    return Exit::Success;
}

Result<Exit> migrateCode(Invocation& call)
{
    TRY_LET(run, MigrationRun::online(call));
    if (!call.has("DIR")) {
        return run.finish(Phase::Code);
    }
    TRY_LET(scan, migration::scanFolder(call.value("DIR"), call.stop()));
    TRY(run.save([&] { return recordScan(run.project(), run.names(), scan.summary()); }));
    if (!call.json()) {
        printScan(scan);
    }
    return run.finish(Phase::Code, scanJson(scan));
}

Result<Exit> migrateResume(Invocation& call)
{
    TRY_LET(run, MigrationRun::online(call));
    TRY(run.watch(Phase::Resume, call.number("--wait", 0)));
    return run.finish(Phase::Resume);
}

Result<Exit> migrateBack(Invocation& call)
{
    const qsizetype phase = migration::phaseNames.indexOf(call.value("STEP").toLower());
    if (phase < 0) {
        return wrongCall("STEP is one of: " + migration::phaseNames.first(int(Phase::Done)).join(", ") + '.');
    }
    TRY_LET(run, MigrationRun::offline(call));
    TRY(run.save([&] { return goBack(run.project(), run.names(), Phase(phase)); }));
    return run.finish(Phase::Done);
}

Exit wroteFiles(const Invocation& call, const QStringList& paths)
{
    call.json() ? printJson({{"files", paths}}) : printLine(paths.join('\n'));
    return Exit::Success;
}

Result<Exit> migrateHandover(Invocation& call)
{
    TRY_LET(run, MigrationRun::offline(call));
    const QString path = call.value("FILE");
    TRY(exportHandover(run.tables(), path, path.endsWith(".csv", Qt::CaseInsensitive)));
    return wroteFiles(call, {path});
}

Result<Exit> migrateStarters(Invocation& call)
{
    TRY_LET(run, MigrationRun::offline(call));
    TRY_LET(tables, handedOver(run.tables()));
    TRY_LET(paths, writeStarters(tables, call.value("DIR")));
    return wroteFiles(call, paths);
}

Result<Exit> migrateReport(Invocation& call)
{
    TRY_LET(run, MigrationRun::offline(call));
    const QString text = report(progressOf(run.tables()));
    if (call.has("FILE")) {
        TRY(writeFile(call.value("FILE"), text.toUtf8()));
        return wroteFiles(call, {call.value("FILE")});
    }
    call.json() ? printJson({{"report", text}}) : printLine(text.trimmed());
    return Exit::Success;
}

} // namespace

QList<Command> migrateCommands()
{
    using enum Parameter::Kind;
    const Parameter table{"--table", Optional, "Tables to work on, such as 'LEGACY.*' (default: all)"};
    const Parameter::Check amount = number(0, 1e9);
    const auto step = [&](QList<Parameter> own) {
        return own << table << Parameter{"--pass", Flag, "Pass the gates that are open"}
                   << Parameter{"--force", Optional, "Pass closed gates too, for this reason", checkReason};
    };
    return {
        {"migrate status", "Show each table's step, gate and alarms", {table}, migrateStatus},
        {"migrate assess", "List the tables with classic channels, what would change, and the cost",
         step({{"--gigabytes", Optional, "Uncompressed GB a month", amount},
               {"--rate", Optional, "Credits per GB", amount},
               {"--clients", Optional, "Classic clients that run all month", amount},
               {"--compute", Optional, "Classic compute, in credits a month", amount}}),
         migrateAssess},
        {"migrate pipe", "Choose each table's pipe, for plan and push",
         step({{"--kind", Optional, "default, by-name, transform or existing"},
               {"--name", Optional, "The pipe's name (default: TABLE_PIPE)"},
               {"--cluster", Flag, "Cluster at ingest time; needs a clustering key"},
               {"--role", Optional, "The writer's role, to grant to"}}),
         migratePipe},
        {"migrate stop", "Watch the classic offsets until they hold still",
         step({{"--settle", Optional, "Seconds that they must hold still; it is saved", amount},
               {"--wait", Optional, "Seconds to watch at most (default: about twice the settling time)",
                amount}}),
         migrateStop},
        {"migrate confirm", "Compare the recorded offsets with the client's own",
         step({{"--records", Optional, "A CSV file with the columns channel and offset"},
               {"--kafka", Optional, "Name the new channels as this Kafka connector will"},
               {"--kafka-prefixed", Flag, "The classic channels start with the connector's name"}}),
         migrateConfirm},
        {"migrate handover",
         "Export the offsets and the new channel names",
         {{"FILE", Required, "A .csv or .json file"}, table},
         migrateHandover},
        {"migrate scan",
         "Find uses of the classic SDK; needs no project or account",
         {{"DIR", Required, "A source folder"}},
         migrateScan},
        {"migrate code", "Scan the writer's source, for the Code gate",
         step({{"DIR", Optional, "A source folder"}}), migrateCode},
        {"migrate starters",
         "Write a Java and a Python writer for each pipe",
         {{"DIR", Required, "The folder to write to"}, table},
         migrateStarters},
        {"migrate resume", "Watch the new channels commit beyond their hand-over",
         step({{"--wait", Optional, "Seconds to watch at most (default: look once)", amount}}),
         migrateResume},
        {"migrate report",
         "Report each gate, alarm and offset, in Markdown",
         {{"FILE", Optional, "Where to write it (default: standard output)"}, table},
         migrateReport},
        {"migrate back",
         "Return tables to an earlier step",
         {{"STEP", Required, "Such as stop"}, table},
         migrateBack},
    };
}

} // namespace snowdesk::cli
