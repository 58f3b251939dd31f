#include "core/platform/Platform.h"

#include <QFile>

#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <thread>

namespace snowdesk::platform {
namespace {

sem_t interrupted;

void noteInterrupt(int signal)
{
    // A closing terminal hangs up more than once, and a logout adds a SIGTERM. That is not impatience.
    if (signal != SIGHUP) {
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGTERM, SIG_DFL);
    }
    sem_post(&interrupted);
}

} // namespace

void onInterrupt(std::function<void()> handle)
{
    sem_init(&interrupted, 0, 0);
    std::thread([handle = std::move(handle)] {
        while (sem_wait(&interrupted) != 0) {
        }
        std::thread(handle).detach();
        // A driver that has lost the network may not answer a cancel either.
        std::this_thread::sleep_for(std::chrono::minutes(1));
        std::fputs("error: Snowdesk did not stop within a minute. The next push runs what is still owed.\n",
                   stderr);
        std::_Exit(1);
    }).detach();
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
    if (std::signal(SIGHUP, noteInterrupt) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN); // under nohup
    }
    std::signal(SIGPIPE, [](int) {}); // child processes would inherit SIG_IGN
}

LockableFile::LockableFile(const QString& path)
    : m_descriptor(open(QFile::encodeName(path).constData(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR))
{
}

LockableFile::~LockableFile()
{
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
}

bool LockableFile::tryLock() const
{
    return flock(m_descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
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
