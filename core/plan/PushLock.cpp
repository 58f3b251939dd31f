#include "core/plan/PushLock.h"

#include "core/base/Files.h"
#include "core/checkout/Checkout.h"

namespace snowdesk {

Error anotherPushUnderWay()
{
    return {"Another push or run from this project is under way.", "Wait for it to end."};
}

Result<std::unique_ptr<QLockFile>> lockPushes(const QString& projectRoot)
{
    TRY_LET(checkout, Checkout::open(projectRoot));
    auto lock = std::make_unique<QLockFile>(dataPath("push-" + projectKey(checkout.key()) + ".lock"));
    lock->setStaleLockTime(0); // however long a push takes
    if (!lock->tryLock()) {
        return fail(anotherPushUnderWay());
    }
    return lock;
}

} // namespace snowdesk
