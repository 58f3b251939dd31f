#include "app/cli/StepOutput.h"

#include "app/cli/Output.h"
#include "core/base/Diff.h"
#include "core/base/Text.h"

namespace snowdesk::cli {
namespace {

QString diffOf(const PlannedStep& planned)
{
    static constexpr std::array signs = {" ", "+", "-", "@@ "};
    const Step step = planned.withText();
    QStringList lines;
    for (const DiffLine& line : diffLines(step.before.value_or(QString()), step.after.value_or(QString()))) {
        lines.append(signs.at(size_t(line.kind)) + line.text);
    }
    return step.before || step.after ? lines.join('\n') : step.sql;
}

} // namespace

Json stepsJson(const QList<PlannedStep>& steps, const QList<Outcome>& outcomes)
{
    Json list = Json::array();
    for (qsizetype index = 0; index < steps.size(); ++index) {
        const Step step = steps[index].withText();
        Json entry = {{"object", step.object},       {"action", actionName(step.action)},
                      {"risk", riskName(step.risk)}, {"reason", step.reason},
                      {"drift", orNull(step.drift)}, {"sql", step.sql}};
        if (index < outcomes.size()) {
            entry["outcome"] = stateName(outcomes[index].state);
            entry["message"] = orNull(outcomes[index].message);
            entry["trace"] = orNull(outcomes[index].trace);
            entry["theirs"] = orNull(outcomes[index].theirs.value_or(QString()));
        }
        list.push_back(std::move(entry));
    }
    return list;
}

void printPlan(const Invocation& call, const Plan& plan)
{
    if (call.json()) {
        Json steps = stepsJson(plan.steps);
        for (size_t index = 0; call.has("--diff") && index < steps.size(); ++index) {
            steps[index]["diff"] = diffOf(plan.steps[qsizetype(index)]);
        }
        return printJson({{"steps", std::move(steps)},
                          {"orphans", stepsJson(plan.orphans)},
                          {"unchanged", plan.unchanged.size()},
                          {"diagnostics", diagnosticsJson(plan.diagnostics)}});
    }
    QList<QStringList> rows;
    for (const PlannedStep& step : plan.steps) {
        if (call.has("--diff")) {
            printLine("=== " + actionName(step.action) + ' ' + step.object + '\n' + diffOf(step) + '\n');
        }
        rows.append({actionName(step.action), riskName(step.risk), step.object,
                     step.drift.isEmpty() ? step.reason : "Drift. " + step.drift});
    }
    for (const PlannedStep& orphan : plan.orphans) {
        rows.append({"orphan", {}, orphan.object, "Kept unless you push with --drop-orphans."});
    }
    if (!rows.isEmpty()) {
        printTable({"ACTION", "RISK", "OBJECT", "WHY"}, rows);
    }
    const qsizetype drifted = plan.countDrifted();
    printLine(plan.summary() + (drifted > 0 ? "; " + grouped(drifted) + " held back as drift" : "") +
              (plan.unchanged.isEmpty() ? "" : "; " + grouped(plan.unchanged.size()) + " unchanged") + '.');
}

void printOutcomes(const Invocation& call, const Plan& plan, const QList<Outcome>& outcomes)
{
    if (call.json()) {
        return printJson(
            {{"steps", stepsJson(plan.steps, outcomes)}, {"diagnostics", diagnosticsJson(plan.diagnostics)}});
    }
    QStringList lines;
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        const PlannedStep& step = plan.steps[index];
        const Outcome& outcome = outcomes[index];
        lines.append(stateName(outcome.state).leftJustified(9) + actionName(step.action).leftJustified(10) +
                     step.object);
        if (!outcome.message.isEmpty()) {
            lines.append("    " + outcome.message +
                         (outcome.theirs ? " The account has:\n" + *outcome.theirs : ""));
        }
    }
    lines.append((outcomes.isEmpty() ? plan.summary() : summarize(outcomes)) + '.');
    printLine(lines.join('\n'));
}

} // namespace snowdesk::cli
