#include "app/cli/Writes.h"

#include "app/cli/Output.h"
#include "app/cli/StepOutput.h"
#include "core/base/Text.h"
#include "core/workspace/Writing.h"

#include <QDeadlineTimer>

namespace snowdesk::cli {

Result<Written> carryOut(Invocation& call, const Project& project,
                         const std::function<Result<Plan>()>& makePlan)
{
    TRY_LET(connection, call.connection());
    const Destination destination = Destination::of(project, connection->profile());
    Written written;
    const auto plan = [&](const Diagnostics& recovered) -> Result<Plan> {
        written.exit = tellDiagnostics(recovered);
        TRY_LET(made, makePlan());
        made.madeFor = connection->identity();
        written.exit = std::max(written.exit, tellDiagnostics(made.diagnostics));
        return written.plan = std::move(made);
    };
    const auto confirms = [&] {
        if (!call.has("--yes")) {
            written.exit = wrongCall("This would change production. Add --yes.");
        }
        return call.has("--yes");
    };
    qsizetype ended = 0;
    std::optional<QDeadlineTimer> quiet;
    const auto showProgress = [&](const QList<StepChange>& changes) {
        ended += std::ranges::count_if(
            changes, [](const StepChange& change) { return change.outcome.state != StepState::Running; });
        if (!quiet) {
            tell(QString("Pushing %1 to %2%3: account %4, role %5.")
                     .arg(written.plan.summary(), destination.name,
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
    auto outcomes = writeToAccount(
        project, *connection, {plan, confirms, {call.has("--overwrite-drift"), call.stop(), showProgress}});
    if (written.exit != Exit::WrongCall) {
        TRY(outcomes);
        written.outcomes = std::move(*outcomes);
        written.exit = allDone(written.outcomes) ? written.exit : Exit::Failure;
    }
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
