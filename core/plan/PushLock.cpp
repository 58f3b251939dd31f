#include "core/plan/PushLock.h"

#include "core/base/Files.h"
#include "core/checkout/Checkout.h"

namespace snowdesk {

Error anotherPushUnderWay()
{
    return {"Another push or run from this project is under way.", "Wait for it to end."};
}

Result<HeldLock> lockPushes(const QString& projectRoot)
{
    TRY_LET(checkout, Checkout::open(projectRoot));
    auto lock =
        std::make_shared<platform::LockableFile>(dataPath("locks/push-" + projectKey(checkout.key())));
    if (!lock->tryLock()) {
        return fail(anotherPushUnderWay());
    }
    return lock;
}

} // namespace snowdesk
