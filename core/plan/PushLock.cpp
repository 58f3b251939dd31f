#include "core/plan/PushLock.h"

#include "core/base/Files.h"

namespace snowdesk {

Result<std::unique_ptr<QLockFile>> lockPushes(const QString& projectRoot)
{
    auto lock = std::make_unique<QLockFile>(dataPath("push-" + projectKey(projectRoot) + ".lock"));
    lock->setStaleLockTime(0); // however long a push takes
    if (!lock->tryLock()) {
        return fail("Another push from this project is under way.", "Wait for it to end.");
    }
    return lock;
}

} // namespace snowdesk
