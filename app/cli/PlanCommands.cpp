#include "app/cli/Output.h"
#include "app/cli/StepOutput.h"
#include "app/cli/Writes.h"
#include "core/base/Text.h"
#include "core/plan/History.h"
#include "core/plan/Recovery.h"
#include "core/workspace/Doctor.h"
#include "core/workspace/PlanFile.h"

namespace snowdesk::cli {
namespace {

Result<Plan> narrowed(const Plan& plan, const QStringList& globs)
{
    QList<qsizetype> chosen;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const QString& object = plan.steps[index].object;
        const QString bareName = object.section('(', 0, 0).section('.', -1);
        if (std::ranges::any_of(globs, [&](const QString& glob) {
                return matchesGlob(glob, object) || matchesGlob(glob, bareName);
            })) {
            chosen.append(index);
        }
    }
    // An error may be why nothing matches.
    if (chosen.isEmpty() && !hasErrors(plan.diagnostics)) {
        return fail("No step of the plan matches " + globs.join(" or ") + '.',
                    "Run plan to see their objects.");
    }
    Plan part = plan.subset(chosen);
    part.diagnostics = plan.diagnostics;
    return part;
}

Result<Plan> planFor(Invocation& call, const Project& project, AccountSnapshot& snapshot)
{
    TRY_LET(connection, call.connection());
    TRY_LET(plan, readAndPlan(project, *connection, snapshot, call.stop()));
    plan.diagnostics = project.relative(plan.diagnostics);
    if (call.has("--drop-orphans")) {
        plan.steps += std::exchange(plan.orphans, {});
    }
    if (call.has("--only")) {
        return narrowed(plan, call.values("--only"));
    }
    return std::move(plan);
}

Result<Exit> check(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(connection, call.connectionName());
    const Diagnostics diagnostics = project.relative(
        checkProject(Listing::of(std::make_shared<const Project>(project), nullptr, connection)));
    if (call.json()) {
        printJson({{"diagnostics", diagnosticsJson(diagnostics)}});
        return exitFor(diagnostics);
    }
    for (const Diagnostic& diagnostic : diagnostics) {
        printLine(diagnosticLine(diagnostic));
    }
    printLine(diagnostics.isEmpty() ? "No problems found." : counted(diagnostics.size(), "finding") + '.');
    return exitFor(diagnostics);
}

Result<Exit> showPlan(Invocation& call)
{
    TRY_LET(project, call.project());
    AccountSnapshot snapshot;
    TRY_LET(plan, planFor(call, project, snapshot));
    TRY(call.has("--out") ? savePlan(call.value("--out"), plan, project, snapshot) : Status());
    TRY_LET(connection, call.connection());
    TRY_LET(unfinished, unfinishedPushes(project.root, *connection, call.stop()));
    plan.diagnostics += unfinished;
    if (call.has("--sql") && !call.json()) {
        TRY_LET(script, plan.script());
        printVerbatim(script);
    } else {
        printPlan(call, plan);
    }
    const bool differs = call.has("--check") && !(plan.steps.isEmpty() && plan.orphans.isEmpty());
    return std::max(tellDiagnostics(plan.diagnostics), differs ? Exit::Failure : Exit::Success);
}

Result<Exit> pushPlan(Invocation& call)
{
    if (!call.has("--yes")) {
        return wrongCall("push changes the account. Review the changes with plan, then add --yes.");
    }
    if (call.has("--plan") && (call.has("--only") || call.has("--drop-orphans"))) {
        return wrongCall("A saved plan is pushed as it is. Give --only and --drop-orphans to plan --out.");
    }
    TRY_LET(project, call.project());
    return carryOutAndPrint(call, project, [&]() -> Result<Plan> {
        TRY_LET(connection, call.connection());
        AccountSnapshot snapshot;
        return call.has("--plan") ? planAsSaved(call.value("--plan"), project, *connection, call.stop())
                                  : planFor(call, project, snapshot);
    });
}

Result<Exit> undoPush(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(connection, call.connection());
    bool undoesNothing = false;
    const auto makePlan = [&] {
        Result<Plan> plan =
            makeUndoPlan(project.root, qint64(call.number("--push", 0)), *connection, call.stop());
        undoesNothing = plan && plan->steps.isEmpty() && !plan->diagnostics.isEmpty();
        return plan;
    };
    if (!call.has("--yes")) {
        TRY_LET(plan, makePlan());
        printPlan(call, plan);
        tellDiagnostics(plan.diagnostics);
        return wrongCall(plan.steps.isEmpty() ? "Nothing of it can be undone."
                                              : "Nothing was sent. Add --yes to run this undo.");
    }
    TRY_LET(exit, carryOutAndPrint(call, project, makePlan));
    return undoesNothing ? Exit::Failure : exit;
}

Result<Exit> showHistory(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(history, History::open(project.root));
    TRY_LET(pushes, history.list());
    const bool runs = call.has("--runs");
    pushes.removeIf([&](const PushSummary& push) { return push.isRun != runs; });
    Json list = Json::array();
    QList<QStringList> rows;
    for (const PushSummary& push : pushes) {
        rows.append({QString::number(push.id), push.startedAt.toString("yyyy-MM-dd HH:mm:ss"),
                     push.connection, push.identity.account, push.identity.user, push.identity.role,
                     push.description()});
        if (call.json()) {
            TRY_LET(recorded, history.load(push));
            list.push_back({{"id", push.id},
                            {"time", push.startedAt.toUTC().toString(Qt::ISODate)},
                            {"connection", push.connection},
                            {"account", push.identity.account},
                            {"user", push.identity.user},
                            {"role", push.identity.role},
                            {"result", push.description()},
                            {"steps", stepsJson(recorded.plan.steps, recorded.outcomes)}});
        }
    }
    call.json()
        ? printJson({{runs ? "runs" : "pushes", std::move(list)}})
        : printTable({runs ? "RUN" : "PUSH", "TIME", "CONNECTION", "ACCOUNT", "USER", "ROLE", "RESULT"},
                     rows);
    return Exit::Success;
}

Result<Exit> doctor(Invocation& call)
{
    // It works outside a project too, since that is where a first connection is tried.
    const Result<Project> project = call.project();
    if (!project && call.has("--project")) {
        return fail(project.error());
    }
    TRY_LET(profile, call.profileWithSecret());
    const QList<Checkup> checkups =
        runDoctor(profile, project ? project->settings : ProjectFile(), {}, call.stop());
    Json probes = Json::array();
    for (const Checkup& checkup : checkups) {
        probes.push_back({{"name", checkup.name},
                          {"outcome", checkup.verdictName()},
                          {"detail", checkup.detail},
                          {"trace", orNull(checkup.trace)}});
    }
    call.json() ? printJson({{"probes", probes}}) : printLine(doctorReport(checkups));
    return anyFailed(checkups) ? Exit::Failure : Exit::Success;
}

} // namespace

QList<Command> planCommands()
{
    using enum Parameter::Kind;
    const Parameter yes{"--yes", Flag, "Confirm that the account is to be changed"};
    const Parameter overwrite{"--overwrite-drift", Flag, "Also replace what someone else made or changed"};
    const Parameter only{"--only", List, "Only steps whose object matches a glob, and what they need"};
    const Parameter orphans{"--drop-orphans", Flag, "Also drop what this project made and no longer has"};
    return {
        {"check", "Find mistakes in the project, without an account", {}, check},
        {"plan",
         "Show what a push would do",
         {only,
          orphans,
          {"--sql", Flag, "Print the statements as a script"},
          {"--diff", Flag, "Show what each step changes"},
          {"--check", Flag, "Exit with 1 if the account differs from the project"},
          {"--out", Optional, "Save the plan in this file, for push --plan"}},
         showPlan},
        {"push",
         "Send the plan to the account",
         {yes,
          overwrite,
          only,
          orphans,
          {"--plan", Optional, "Send exactly what plan --out saved, or nothing"}},
         pushPlan},
        {"history",
         "List this project's pushes from this machine",
         {{"--runs", Flag, "List runs, pauses and resumes instead"}},
         showHistory},
        {"undo",
         "Restore what a push replaced",
         {yes,
          overwrite,
          {"--push", Optional, "Its number (default: the latest not undone)", wholeNumber(1, 1e15)}},
         undoPush},
        {"doctor", "Test the driver, the connection and its role, writing nothing", {}, doctor, true},
    };
}

} // namespace snowdesk::cli
