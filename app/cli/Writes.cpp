#include "app/cli/Writes.h"

#include "app/cli/Output.h"
#include "app/cli/StepOutput.h"
#include "core/base/Text.h"
#include "core/plan/Recovery.h"
#include "core/workspace/Writing.h"

#include <QDeadlineTimer>

namespace snowdesk::cli {
namespace {

// Asking for the resume that an earlier push still owed is answered by the recovery itself.
bool isAResumeThatRan(const Plan& plan, const Diagnostics& recovered)
{
    return plan.steps.size() == 1 && plan.steps.first().action == Action::Resume &&
           std::ranges::any_of(recovered, [&](const Diagnostic& finding) {
               return finding.code == cleanedUpCode && finding.object == plan.steps.first().object;
           });
}

QString announcement(const Plan& plan)
{
    return plan.steps.size() == 1 && plan.steps.first().action == Action::Call
               ? "Running " + plan.steps.first().object + " in"
               : "Pushing " + plan.summary() + " to";
}

} // namespace

Status Written::status() const
{
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        if (const Outcome& outcome = outcomes[index]; outcome.state != StepState::Done) {
            return fail(
                Error{.message = plan.steps[index].object + ": " + outcome.message, .trace = outcome.trace});
        }
    }
    return {};
}

Result<Written> carryOut(Invocation& call, const Project& project,
                         const std::function<Result<Plan>()>& makePlan)
{
    TRY_LET(profile, call.profile());
    const Destination destination = Destination::of(project, profile);
    // Before recovery, which writes too.
    if (destination.production && !call.has("--yes")) {
        return Written{.exit = wrongCall("This would change production. Add --yes.")};
    }
    TRY_LET(connection, call.connection());
    Written written;
    const auto plan = [&](const Diagnostics& recovered) -> Result<Plan> {
        written.exit = tellDiagnostics(recovered);
        TRY_LET(made, makePlan());
        if (isAResumeThatRan(made, recovered)) {
            made.steps.clear();
        }
        made.madeFor = connection->identity();
        written.exit = std::max(written.exit, tellDiagnostics(made.diagnostics));
        return written.plan = std::move(made);
    };
    qsizetype ended = 0;
    std::optional<QDeadlineTimer> quiet;
    const auto showProgress = [&](const QList<StepChange>& changes) {
        ended += std::ranges::count_if(
            changes, [](const StepChange& change) { return change.outcome.state != StepState::Running; });
        if (!quiet) {
            tell(QString("%1 %2%3: account %4, role %5.")
                     .arg(announcement(written.plan), destination.name,
                          destination.production && !destination.presumed ? " (production)" : "",
                          connection->identity().account, connection->identity().role));
        } else if (quiet->hasExpired()) {
            tell(grouped(ended) + " of " + counted(written.plan.steps.size(), "step"));
        }
        if (!quiet || quiet->hasExpired()) {
            quiet.emplace(1000);
        }
        return Status();
    };
    const PushOptions options{call.has("--overwrite-drift"), call.stop(), showProgress};
    const std::stop_callback answer(call.stop(), [&] {
        tell(stoppingNotice(project.root, *connection) + " Ctrl+C again ends Snowdesk at once.");
    });
    TRY_LET(outcomes, writeToAccount(project, *connection, {plan, call.has("--yes"), options}));
    written.outcomes = std::move(outcomes);
    written.exit = allDone(written.outcomes) ? written.exit : Exit::Failure;
    return written;
}

Result<Exit> carryOutAndPrint(Invocation& call, const Project& project,
                              const std::function<Result<Plan>()>& makePlan)
{
    TRY_LET(written, carryOut(call, project, makePlan));
    printOutcomes(call, written.plan, written.outcomes);
    if (written.plan.countDrifted() > 0 && !call.has("--overwrite-drift")) {
        tell("Add --overwrite-drift to replace what others changed.");
    }
    return written.exit;
}

} // namespace snowdesk::cli
