#include "core/base/Interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace snowdesk {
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

} // namespace snowdesk
