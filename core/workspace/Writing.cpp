#include "core/workspace/Writing.h"

#include "core/plan/Push.h"
#include "core/plan/Recovery.h"

namespace snowdesk {

Result<QList<Outcome>> writeToAccount(const Project& project, Connection& connection,
                                      const WriteRequest& request)
{
    TRY_LET(recovered, recoverPushes(project.root, connection, request.options.stop));
    TRY_LET(plan, request.plan(recovered));
    const Destination destination = Destination::of(project, connection.profile());
    if (destination.asksForName(plan) && !request.productionConfirmed) {
        return fail("Nothing was sent, because a change to " + destination.name + " was not confirmed.");
    }
    return push(project.root, plan, connection, request.options);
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
