#include "app/sandbox/Home.h"
#include "app/sandbox/server/Server.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

using namespace snowdesk;
using namespace snowdesk::sandbox;

namespace {

struct Options {
    std::string folder;
    std::string driver;
    int latencyMs = 0;
    Scale scale;
    bool exitWithStdin = false;
};

// Blocked before any thread starts, so that only sigwait() receives them.
sigset_t blockStopSignals()
{
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
    return stopping;
}

void stopWhenStdinCloses()
{
    std::cin.ignore(std::numeric_limits<std::streamsize>::max());
    kill(getpid(), SIGTERM);
}

// Returns only when the sandbox cannot start.
Status serve(const Options& options)
{
    const sigset_t stopping = blockStopSignals();
    umask(S_IRWXG | S_IRWXO);
    TRY_LET(home, Home::open(QString::fromStdString(options.folder), options.scale));
    TRY_LET(credentials, home.credentials());
    static Service service{.credentials = credentials, .latencyMs = options.latencyMs};
    TRY(home.load(service.account));
    TRY(startServing(service, home.lastPort()));
    TRY(home.publish(service, options.driver.empty()
                                  ? QCoreApplication::applicationDirPath() + "/" DRIVER_FILE_NAME
                                  : QString::fromStdString(options.driver)));
    std::cout << "ready http://127.0.0.1:" << service.port << '\n' << std::flush;

    if (options.exitWithStdin) {
        std::thread(stopWhenStdinCloses).detach();
    }
    int received = 0;
    sigwait(&stopping, &received);
    // Between statements everything is in the journal, so there is nothing to wind down.
    service.mutex.lock();
    std::_Exit(0);
}

} // namespace

int main(int argc, char** argv)
{
    Options options;
    CLI::App command("A simulated Snowflake account on 127.0.0.1, with a project to match.",
                     "snowdesk-sandbox");
    command.set_version_flag("--version", SNOWDESK_VERSION);
    command.add_option("--dir", options.folder, "Where it keeps its state, profile and project")->required();
    command.add_option("--latency-ms", options.latencyMs, "Delay every reply by this long")
        ->check(CLI::Range(0, 600'000));
    command
        .add_option("--objects", options.scale.objects,
                    "Generate this many tables in place of the demo's vault")
        ->check(CLI::Range(0, 1'000'000));
    command
        .add_option("--channels", options.scale.channels,
                    "Generate this many channels in place of the demo's")
        ->check(CLI::Range(0, 1'000'000));
    command
        .add_option("--odbc-driver", options.driver, "The driver that its profile names, in place of its own")
        ->envname("SNOWDESK_ODBC_DRIVER");
    command.add_flag("--exit-with-stdin", options.exitWithStdin, "Stop when standard input closes");
    try {
        command.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return command.exit(error) == 0 ? 0 : 2;
    }

    const QCoreApplication application(argc, argv);
    std::cerr << serve(options).error().text().toStdString() << '\n';
    return 1;
}
