#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/base/Text.h"
#include "core/plan/History.h"
#include "core/plan/Push.h"
#include "core/workspace/Planning.h"

namespace snowdesk::cli {
namespace {

Json stepJson(const Step& step)
{
    return {{"object", step.object}, {"action", actionName(step.action)}, {"risk", riskName(step.risk)},
            {"reason", step.reason}, {"drift", orNull(step.drift)},       {"sql", step.sql}};
}

Json withOutcome(Json step, const Outcome& outcome)
{
    step["outcome"] = stateName(outcome.state);
    step["message"] = orNull(outcome.message);
    if (outcome.theirs) {
        step["theirs"] = *outcome.theirs;
    }
    return step;
}

Result<Plan> planFor(Invocation& call, const Project& project)
{
    TRY_LET(connection, call.connection());
    Snapshot snapshot;
    TRY_LET(plan, makePlan(project, *connection, snapshot, call.stop()));
    plan.diagnostics = project.relative(plan.diagnostics);
    return std::move(plan);
}

Result<Exit> check(Invocation& call)
{
    TRY_LET(project, call.project());
    const Diagnostics diagnostics = project.relative(checkProject(project));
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
    TRY_LET(plan, planFor(call, project));
    if (call.json()) {
        Json steps = Json::array();
        for (const Step& step : plan.steps) {
            steps.push_back(stepJson(step));
        }
        printJson({{"steps", std::move(steps)},
                   {"unchanged", plan.unchanged},
                   {"diagnostics", diagnosticsJson(plan.diagnostics)}});
    } else if (call.has("--sql")) {
        printLine(plan.script());
    } else {
        QList<QStringList> rows;
        for (const Step& step : plan.steps) {
            rows.append({actionName(step.action), riskName(step.risk), step.object,
                         step.drift.isEmpty() ? step.reason : step.drift});
        }
        if (!rows.isEmpty()) {
            printTable({"ACTION", "RISK", "OBJECT", "WHY"}, rows);
        }
        printLine(plan.summary() + '.');
    }
    return tellDiagnostics(plan.diagnostics);
}

void printOutcomes(const Invocation& call, const Plan& plan, const QList<Outcome>& outcomes)
{
    Json steps = Json::array();
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        const Step& step = plan.steps[index];
        const Outcome& outcome = outcomes[index];
        if (call.json()) {
            steps.push_back(withOutcome(stepJson(step), outcome));
            continue;
        }
        printLine(stateName(outcome.state).leftJustified(9) + actionName(step.action).leftJustified(10) +
                  step.object);
        if (!outcome.message.isEmpty()) {
            printLine("    " + outcome.message +
                      (outcome.theirs ? " The account has:\n" + *outcome.theirs : ""));
        }
    }
    if (call.json()) {
        printJson({{"steps", std::move(steps)}, {"diagnostics", diagnosticsJson(plan.diagnostics)}});
    } else {
        printLine((outcomes.isEmpty() ? plan.summary() : summarize(outcomes)) + '.');
    }
}

Result<Exit> pushPlan(Invocation& call)
{
    if (!call.has("--yes")) {
        return wrongCall("push changes the account. Review the changes with plan, then add --yes.");
    }
    TRY_LET(project, call.project());
    TRY_LET(plan, planFor(call, project));
    TRY_LET(connection, call.connection());
    const Exit planned = tellDiagnostics(plan.diagnostics);
    if (!plan.steps.isEmpty()) {
        tell(QString("Pushing %1 to %2 as %3.")
                 .arg(counted(plan.steps.size(), "change"), plan.madeFor.account, plan.madeFor.role));
    }
    TRY_LET(outcomes, push(project.root, plan, *connection, {call.has("--overwrite-drift"), call.stop()}));
    printOutcomes(call, plan, outcomes);
    if (plan.countDrifted() > 0 && !call.has("--overwrite-drift")) {
        tell("Add --overwrite-drift to replace what others changed.");
    }
    return allDone(outcomes) ? planned : Exit::Failure;
}

Json pushJson(const RecordedPush& push)
{
    Json steps = Json::array();
    for (const RecordedStep& step : push.steps) {
        steps.push_back(
            withOutcome({{"object", step.object}, {"action", step.action}, {"sql", step.sql}}, step.outcome));
    }
    return {{"id", push.id},
            {"time", push.startedAt.toUTC().toString(Qt::ISODate)},
            {"connection", push.connection},
            {"account", push.identity.account},
            {"user", push.identity.user},
            {"role", push.identity.role},
            {"steps", std::move(steps)}};
}

Result<Exit> showHistory(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(history, History::open(project.root));
    TRY_LET(pushes, history.recent(50));
    Json list = Json::array();
    QList<QStringList> rows;
    for (const RecordedPush& push : pushes) {
        list.push_back(call.json() ? pushJson(push) : Json());
        rows.append({push.startedAt.toString("yyyy-MM-dd HH:mm:ss"), push.identity.account,
                     push.identity.user, push.identity.role, summarize(push.outcomes())});
    }
    if (call.json()) {
        printJson({{"pushes", std::move(list)}});
    } else {
        printTable({"TIME", "ACCOUNT", "USER", "ROLE", "STEPS"}, rows);
    }
    return Exit::Success;
}

} // namespace

QList<Command> planCommands()
{
    using enum Parameter::Kind;
    return {
        {"check", "Find mistakes in the project, without an account", {}, check},
        {"plan",
         "Show what a push would do",
         {{"--sql", Flag, "Print the statements as a script"}},
         showPlan},
        {"push",
         "Send the plan to the account",
         {{"--yes", Flag, "Confirm the push"},
          {"--overwrite-drift", Flag, "Also replace what someone else made or changed"}},
         pushPlan},
        {"history", "List this project's last 50 pushes from this machine", {}, showHistory},
    };
}

} // namespace snowdesk::cli
