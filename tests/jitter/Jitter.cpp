// Preloaded into the tests, so that work lands in the orders that a busy machine gives it.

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

// Every background job begins with this call.
extern "C" int setpriority(int which, unsigned who, int niceness)
{
    sometimesWait(300);
    return int(syscall(SYS_setpriority, which, who, niceness));
}

int delayedSync(int file) asm("fdatasync");

int delayedSync(int file)
{
    sometimesWait(40);
    return int(syscall(SYS_fdatasync, file));
}
