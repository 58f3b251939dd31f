#include "core/plan/Push.h"

#include "core/account/ReadOnly.h"
#include "core/plan/History.h"
#include "core/plan/PushLock.h"

#include <future>

namespace snowdesk {

Result<QList<Outcome>> push(const QString& projectRoot, const Plan& plan, Connection& connection,
                            const PushOptions& options)
{
    const Identity& current = connection.identity();
    if (plan.madeFor.account != current.account || plan.madeFor.role != current.role) {
        return fail(QString("The plan was made for %1 as %2, but this connection is %3 as %4.")
                        .arg(plan.madeFor.account, plan.madeFor.role, current.account, current.role),
                    "Plan again.");
    }
    if (plan.steps.isEmpty()) {
        return QList<Outcome>();
    }
    if (connection.profile().flag("read_only")) {
        return fail(readOnlyRefusal(connection.profile()));
    }

    // A session that expired while it lay idle is renewed by a read. A write would be left in doubt.
    const auto renewing =
        std::async(std::launch::async, [&] { return connection.read("SELECT 1", options.stop); });

    TRY_LET(history, History::open(projectRoot));
    TRY_LET(lock, lockPushes(projectRoot));
    TRY_LET(id, history.begin(plan, connection.profile().name));
    PushOptions recording = options;
    recording.observe = [&](const QList<StepChange>& changes) -> Status {
        TRY(history.record(id, changes));
        return options.observe ? options.observe(changes) : Status();
    };
    renewing.wait(); // if it failed, so does the first step, with the same reason
    QList<Outcome> outcomes = execute(plan, connection, recording);
    // If this fails the push stays unfinished, and the next recovery closes it.
    std::ignore = history.end(id, outcomes);
    lock.reset();
    return outcomes;
}

} // namespace snowdesk
