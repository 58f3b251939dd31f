#include "core/plan/Push.h"

#include "core/base/Files.h"
#include "core/plan/History.h"

#include <QLockFile>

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

    TRY_LET(history, History::open(projectRoot));
    QLockFile lock(dataPath("push-" + sha256Hex(projectRoot.toUtf8()).left(16) + ".lock"));
    lock.setStaleLockTime(0); // stale only once its process has died, however long a push takes
    if (!lock.tryLock()) {
        return fail("Another push from this project is under way.", "Wait for it to end.");
    }

    TRY_LET(id, history.begin(plan, connection.profile().name));
    PushOptions recording = options;
    recording.observe = [&](const QList<StepChange>& changes) -> Status {
        TRY(history.record(id, changes));
        return options.observe ? options.observe(changes) : Status();
    };
    return execute(plan, connection, recording);
}

} // namespace snowdesk
