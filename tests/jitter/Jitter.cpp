// Preloaded into the tests and the programs that they start, so that work lands in the orders that a busy
// machine gives it.

#include <QThreadPool>

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <random>
#include <thread>

namespace {

void sometimesWait(int mostMilliseconds)
{
    thread_local std::mt19937 random(std::random_device{}());
    if (random() % 3 == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % mostMilliseconds));
    }
}

} // namespace

// Stands in for Qt's own, and hands it a job that may wait first. CheckJitter.cpp shows that it is reached.
void QThreadPool::start(QRunnable* runnable, int priority)
{
    static const auto qtStart = reinterpret_cast<void (*)(QThreadPool*, QRunnable*, int)>(
        dlsym(RTLD_NEXT, "_ZN11QThreadPool5startEP9QRunnablei"));
    if (this != globalInstance() || !runnable->autoDelete()) {
        return qtStart(this, runnable, priority);
    }
    const auto delayed = [job = std::shared_ptr<QRunnable>(runnable)] {
        sometimesWait(300);
        job->run();
    };
    qtStart(this, QRunnable::create(delayed), priority);
}

int delayedSync(int file) asm("fdatasync");

int delayedSync(int file)
{
    sometimesWait(40);
    return int(syscall(SYS_fdatasync, file));
}
