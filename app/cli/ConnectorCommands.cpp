#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/base/Files.h"
#include "core/connector/Override.h"
#include "core/connector/checks/Handlers.h"
#include "core/connector/deploy/HeldFiles.h"
#include "core/connector/java/BuildRun.h"
#include "core/connector/java/Slots.h"
#include "core/connector/script/Components.h"

namespace snowdesk::cli {
namespace {

Json procedureJson(const Project& project, const AppProcedure& procedure)
{
    const ProcedureVersion& version = procedure.inEffect();
    const Place place = project.relative(project.app->script.placeOf(version));
    return {{"signature", procedure.signature},
            {"language", version.procedure.language},
            {"handler", orNull(version.procedure.handler)},
            {"overridden", procedure.overridden()},
            {"state", procedure.stateName()},
            {"role", orNull(project.app->script.catalog->roleOf(procedure.signature))},
            {"unreached", orNull(project.app->deadHooks.value(procedure.signature).reason)},
            {"grants", version.roles()},
            {"file", place.file},
            {"line", place.line > 0 ? Json(place.line) : Json()}};
}

Json definitionJson(const sql::Procedure& procedure)
{
    Json arguments = Json::array();
    for (const sql::Argument& argument : procedure.arguments) {
        arguments.push_back(
            {{"name", argument.name}, {"type", argument.type}, {"default", orNull(argument.defaultValue)}});
    }
    const Json header = {{"arguments", arguments},
                         {"returns", procedure.returns},
                         {"runtime", orNull(procedure.runtimeVersion)},
                         {"packages", procedure.packages},
                         {"imports", procedure.imports}};
    return {{"header", header}, {"body", orNull(procedure.body.value_or(QString()))}};
}

Result<Exit> listProcedures(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    const Diagnostics diagnostics = project.relative(app->diagnostics);
    if (call.json()) {
        Json list = Json::array();
        for (const AppProcedure& procedure : app->script.procedures) {
            list.push_back(procedureJson(project, procedure));
            if (call.has("--definitions")) {
                list.back().update(definitionJson(procedure.inEffect().procedure));
            }
        }
        printJson({{"procedures", std::move(list)},
                   {"usesCatalog", app->script.usesCatalog},
                   {"diagnostics", diagnosticsJson(diagnostics)}});
    } else {
        QList<QStringList> rows;
        for (const AppProcedure& procedure : app->script.procedures) {
            const ProcedureVersion& version = procedure.inEffect();
            rows.append({procedure.stateName(), version.procedure.language, version.roles().join(','),
                         procedure.signature});
        }
        printTable({"STATE", "LANGUAGE", "GRANTS", "PROCEDURE"}, rows);
    }
    if (app->script.usesCatalog) {
        tell(app->script.catalog->standInNotice());
    }
    return tellDiagnostics(diagnostics);
}

Result<Exit> showFlow(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    TRY_LET(procedure, app->script.find(call.value("SIGNATURE")));
    const Flow* flow = app->flowOf(procedure->signature);
    if (!flow) {
        return fail(procedure->signature + " is not an entry point with a builder.");
    }
    Json list = Json::array();
    QList<QStringList> rows;
    for (const FlowStep& step : flow->steps) {
        list.push_back({{"slot", step.slot->method},
                        {"runs", fillingName(step.filling)},
                        {"filledBy", orNull(step.filledBy)},
                        {"hook", orNull(step.slot->hook)},
                        {"unreached", orNull(step.unreached)}});
        rows.append({step.slot->method, fillingName(step.filling), step.filledBy});
    }
    call.json() ? printJson({{"slots", list}}) : printTable({"SLOT", "RUNS", "FILLED BY"}, rows);
    return Exit::Success;
}

Result<Exit> listHandlers(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    TRY_LET(procedure, editableProcedure(*app, call.value("SIGNATURE")));
    const QStringList handlers = suggestHandlers(*app, procedure.inEffect().procedure);
    call.json() ? printJson({{"handlers", handlers}})
                : printLine(handlers.isEmpty() ? "No handler fits." : handlers.join('\n'));
    return Exit::Success;
}

// Saves what `make` gives, and tells what is then left to mend.
Result<Exit> editApp(const Invocation& call, const std::function<Result<FileEdits>(const NativeApp&)>& make)
{
    const auto lock = call.lockEdits();
    TRY(lock);
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    TRY_LET(edits, make(*app));
    TRY_LET(changed, project.applied(edits));
    QStringList files;
    for (const FileEdit& edit : edits) {
        files.append(project.relative({edit.path()}).file);
    }
    Diagnostics left = changed.app ? changed.relative(changed.app->findingDiagnostics()) : Diagnostics();
    left.removeIf([](const Diagnostic& finding) { return finding.severity == Severity::Note; });
    call.json() ? printJson({{"files", files}, {"diagnostics", diagnosticsJson(left)}})
                : printLine(files.isEmpty() ? "Nothing changed." : "Changed " + files.join(", "));
    tellDiagnostics(left);
    return Exit::Success;
}

Result<Exit> setOverride(Invocation& call)
{
    if (int(call.has("--sql")) + int(call.has("--handler")) + int(call.has("--slot")) != 1) {
        return wrongCall("Give one of --sql, --handler and --slot.");
    }
    if (!call.has("--handler") && (call.has("--import") || call.has("--package") || call.has("--runtime"))) {
        return wrongCall("--import, --package and --runtime go with --handler.");
    }
    return editApp(call, [&](const NativeApp& app) -> Result<FileEdits> {
        const QString signature = call.value("SIGNATURE");
        if (call.has("--slot")) {
            return changeSlots(app, signature, call.values("--slot"));
        }
        if (call.has("--handler")) {
            return overrideWithHandler(app, signature,
                                       {call.value("--handler"), call.values("--import"),
                                        call.values("--package"), call.value("--runtime")});
        }
        TRY_LET(body, readText(call.value("--sql"), megabyte));
        return overrideWithSql(app, signature, body, call.value("--sql"));
    });
}

Result<Exit> resetToDefault(Invocation& call)
{
    return editApp(call, [&](const NativeApp& app) {
        return call.has("--slot") ? changeSlots(app, call.value("SIGNATURE"), {}, call.values("--slot"))
                                  : resetOverride(app, call.value("SIGNATURE"));
    });
}

Result<Exit> regenerateOverrides(Invocation& call)
{
    return editApp(call, regenerateConnector);
}

Result<Exit> fixFinding(Invocation& call)
{
    return editApp(call, [&](const NativeApp& app) -> Result<FileEdits> {
        TRY(requireNoErrors(app.diagnostics));
        for (const AppFinding& finding : app.findings) {
            if (finding.code == call.value("CODE") && finding.fix.make &&
                (!call.has("--line") || QString::number(finding.place.line) == call.value("--line"))) {
                return finding.fix.make(app);
            }
        }
        return fail("No " + call.value("CODE") + " finding has a fix.", "Run check to see the findings.");
    });
}

Result<Exit> components(Invocation& call)
{
    if (call.has("--on") || call.has("--off")) {
        return editApp(call, [&](const NativeApp& app) {
            return switchComponents(app.script, call.values("--on"), call.values("--off"));
        });
    }
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    const QStringList on = componentsOn(app->script);
    Json list = Json::array();
    QList<QStringList> rows;
    for (const SdkComponent& component : app->script.catalog->components) {
        const QStringList needs = component.after + component.uses;
        list.push_back({{"file", component.file}, {"on", on.contains(component.file)}, {"needs", needs}});
        rows.append({on.contains(component.file) ? "on" : "off", component.file, needs.join(", ")});
    }
    call.json() ? printJson({{"components", list}}) : printTable({"STATE", "COMPONENT", "NEEDS"}, rows);
    return tellDiagnostics(project.relative(app->diagnostics));
}

Result<Exit> buildApp(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    const QStringList& command = app->build.command;
    if (command.isEmpty()) {
        return fail("The project has no Gradle or Maven build.", {}, {project.root});
    }
    if (!call.has("--yes")) {
        return wrongCall("A build runs the project's own scripts. Add --yes to run: " + command.join(' '));
    }
    std::ignore = noteHeldBeforeBuild(*app); // at worst, the next plan asks before it overwrites
    BuildRun run(project.root, command);
    for (bool ended = false; !ended;) {
        ended = run.waitForFinished(100) || run.state() == QProcess::NotRunning;
        for (const QString& line : run.takeLines()) {
            tell(line);
        }
        if (call.stop().stop_requested()) {
            run.terminate();
        }
    }
    TRY(run.outcome());
    call.json() ? printJson({{"command", command}}) : printLine("Built.");
    return Exit::Success;
}

} // namespace

QList<Command> connectorCommands()
{
    using enum Parameter::Kind;
    const Parameter signature{"SIGNATURE", Required,
                              "Such as PUBLIC.UPDATE_RESOURCE(VARCHAR, VARIANT), or just the name"};
    return {
        {"procedures",
         "List the procedures in effect in the setup script",
         {{"--definitions", Flag, "With --json, add each header and body"}},
         listProcedures},
        {"flow", "Show what an entry point calls, in order", {signature}, showFlow},
        {"handlers", "List the project's Java methods that fit a procedure", {signature}, listHandlers},
        {"override set",
         "Replace a procedure in the setup script",
         {signature,
          {"--sql", Optional, "A file that holds the body"},
          {"--handler", Optional, "A Java method, as package.Class.method"},
          {"--import", List, "Jars of the app that the handler needs"},
          {"--package", List, "Packages that the handler needs"},
          {"--runtime", Optional, "The handler's runtime version"},
          {"--slot", List, "Builder slots to fill with generated classes, such as withCallback"}},
         setOverride},
        {"override reset",
         "Return a procedure to its default",
         {signature, {"--slot", List, "Empty only these slots"}},
         resetToDefault},
        {"override regenerate", "Write the generated Java and its SQL again", {}, regenerateOverrides},
        {"fix",
         "Apply the fix for one finding of check",
         {{"CODE", Required, "Such as lost-grant"},
          {"--line", Optional, "Its line (default: the first with that code)"}},
         fixFinding},
        {"components",
         "List the SDK's components, or turn them on and off",
         {{"--on", List, "Components to include"}, {"--off", List, "Components to leave out"}},
         components},
        {"build",
         "Run the project's build",
         {{"--yes", Flag, "Confirm that its scripts are to run"}},
         buildApp},
    };
}

} // namespace snowdesk::cli
