#include "core/platform/Platform.h"

#include <semaphore.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace snowdesk::platform {
namespace {

sem_t interrupted;

void noteInterrupt(int /*signal*/)
{
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
    sem_post(&interrupted);
}

} // namespace

void onInterrupt(std::function<void()> handle)
{
    sem_init(&interrupted, 0, 0);
    std::thread([handle = std::move(handle)] {
        while (sem_wait(&interrupted) != 0) {
        }
        handle();
    }).detach();
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

void lowerThreadPriority()
{
#ifdef Q_OS_LINUX // elsewhere the call would lower the whole process
    // Of QThread's priorities only IdlePriority works here, and it would starve a push on a busy machine.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

QString askSecretAtTerminal(const QString& prompt)
{
    return isatty(STDIN_FILENO) != 0 ? QString::fromLocal8Bit(getpass(qPrintable(prompt))) : QString();
}

bool hasDesktopServices()
{
    // They are on D-Bus, and asking for a bus that has no address would try to launch one.
    return qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS");
}

} // namespace snowdesk::platform
