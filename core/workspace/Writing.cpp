#include "core/workspace/Writing.h"

#include "core/plan/Push.h"
#include "core/plan/Recovery.h"
#include "core/warehouse/lineage/MoveLineage.h"
#include "core/workspace/Confinement.h"

namespace snowdesk {

Result<QList<Outcome>> writeToAccount(const Project& project, Connection& connection,
                                      const WriteRequest& request)
{
    TRY(checkHasEnvironment(project, connection.profile()));
    TRY_LET(recovered, recoverPushes(project.root, connection, request.options.stop));
    TRY_LET(plan, request.plan(recovered));
    TRY(checkStaysInside(project, plan, connection, request.options.stop));
    const Destination destination = Destination::of(project, connection.profile());
    if (destination.asksForName(plan) && !request.productionConfirmed) {
        return fail("Nothing was sent, because a change to " + destination.name + " was not confirmed.");
    }
    TRY_LET(outcomes, push(project.root, plan, connection, request.options));
    std::ignore = rememberMoves(project.root, plan, outcomes); // the push stands either way
    return outcomes;
}

Result<Plan> unlessOvertaken(const Plan& reviewed, const Diagnostics& recovered)
{
    const auto changed = std::ranges::find_if(recovered, [](const Diagnostic& finding) {
        return finding.code == cleanedUpCode || finding.code == putBackCode;
    });
    if (changed != recovered.end()) {
        return fail("An earlier push had not finished. " + changed->message,
                    "That changed the account, so nothing else was sent. Try again.");
    }
    return reviewed;
}

} // namespace snowdesk
