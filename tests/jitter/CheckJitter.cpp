// Fails unless background jobs are being delayed, so that a run with jitter cannot pass for lack of it.

#include "core/base/Async.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

int main(int argc, char** argv)
{
    QCoreApplication application(argc, argv);
    constexpr int jobs = 100;
    constexpr qint64 longWaitMs = 100;
    int finished = 0;
    int delayed = 0;
    QElapsedTimer clock;
    clock.start();
    for (int job = 0; job < jobs; ++job) {
        snowdesk::runAsync(
            &application, [clock] { return clock.elapsed(); },
            [&](qint64 waitedMs) {
                delayed += int(waitedMs >= longWaitMs);
                if (++finished == jobs) {
                    QCoreApplication::quit();
                }
            });
    }
    QCoreApplication::exec();
    std::printf("Jitter held back %d of %d background jobs for %lld ms or more.\n", delayed, jobs,
                longWaitMs);
    return delayed > 0 ? 0 : 1;
}
