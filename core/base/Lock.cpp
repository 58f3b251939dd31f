#include "core/base/Lock.h"

#include "core/base/Files.h"

#include <QDeadlineTimer>
#include <QDir>

#include <thread>

namespace snowdesk {

HeldLock waitForLock(const QString& name, const std::stop_token& stop)
{
    using namespace std::chrono_literals;
    QDir().mkpath(dataPath("locks"));
    auto file = std::make_shared<platform::LockableFile>(dataPath("locks/" + name));
    for (const QDeadlineTimer patience(1min); !file->tryLock(); std::this_thread::sleep_for(2ms)) {
        if (patience.hasExpired() || stop.stop_requested()) {
            return nullptr;
        }
    }
    return file;
}

Result<HeldLock> lockEdits(const QString& projectRoot, const std::stop_token& stop)
{
    if (HeldLock lock = waitForLock("edits-" + projectKey(projectRoot), stop)) {
        return lock;
    }
    return fail("Another Snowdesk is still editing this project, so nothing was changed.",
                "Try again when it has ended.", {projectRoot});
}

} // namespace snowdesk
