#include "app/cli/ChannelOutput.h"
#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/account/AccountErrors.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/streaming/Monitor.h"
#include "core/streaming/StoppableLoop.h"

namespace snowdesk::cli {
namespace {

using namespace streaming;

QList<ChannelState> matching(const Invocation& call, QList<ChannelState> channels)
{
    if (call.has("--match")) {
        channels.removeIf([glob = call.value("--match")](const ChannelState& channel) {
            return !matchesGlob(glob, channel.name) && !matchesGlob(glob, channel.parent.name.name) &&
                   !matchesGlob(glob, channel.pipe);
        });
    }
    return channels;
}

// The first snapshot counts every channel as changed.
void printChanges(const Invocation& call, const Snapshot& snapshot, bool first)
{
    QList<ChannelState> changed;
    for (const qsizetype index : snapshot.changed) {
        changed.append(snapshot.channels[index]);
    }
    for (const ChannelState& channel : matching(call, first ? snapshot.channels : changed)) {
        printChange(channel, snapshot.at, call.json());
    }
}

QStringList warningsOf(const Snapshot& snapshot)
{
    QStringList warnings;
    for (const Error& problem : snapshot.problems + snapshot.refusals) {
        warnings.append(problem.text());
    }
    return warnings + snapshot.caveats();
}

bool makesChoices(const Invocation& call)
{
    return call.has("--acknowledge") || call.has("--mute") || call.has("--unmute");
}

void makeChoices(const Invocation& call, Monitor& monitor, const Snapshot& snapshot)
{
    QStringList all;
    QStringList alerting;
    QStringList muted;
    for (const ChannelState& channel : matching(call, snapshot.channels)) {
        all.append(channel.key);
        alerting += channel.alerting ? QStringList{channel.key} : QStringList();
        muted += channel.muted ? channel.muteKeys() : QStringList();
    }
    const Time now = snapshot.at;
    if (call.has("--acknowledge")) {
        monitor.choose(alerting, &Choice::acknowledgedAt, now);
    }
    if (call.has("--mute")) {
        monitor.choose(all, &Choice::mutedUntil, now + Time(call.number("--mute", 0) * oneSecond));
    } else if (call.has("--unmute")) {
        monitor.choose(muted, &Choice::mutedUntil, 0);
    }
}

// Until `readings` have been taken, or for ever with none, and gives the last snapshot.
Result<SharedSnapshot> monitorChannels(Invocation& call, const Monitor::Settings& settings,
                                       std::optional<int> readings)
{
    TRY_LET(connection, call.connection());
    Monitor monitor(connection, settings);
    StoppableLoop loop(call.stop());
    SharedSnapshot latest;
    QStringList told;
    QObject::connect(&monitor, &Monitor::updated, &loop, [&](const SharedSnapshot& snapshot) {
        if (!readings) {
            printChanges(call, *snapshot, !latest);
        }
        latest = snapshot;
        const QStringList warnings = snapshot->discovered ? warningsOf(*snapshot) : QStringList();
        for (const QString& warning : warnings) {
            if (!told.contains(warning)) {
                tell("warning: " + warning);
            }
        }
        told = warnings;
        if (!snapshot->discovered || snapshot->needsSignIn || readerHasGone() ||
            (readings && monitor.hasPolled(*readings))) {
            loop.quit();
        }
    });
    monitor.start(connection->profile());
    loop.exec();
    if (!latest || (readings && call.stop().stop_requested())) {
        return fail(cancelled());
    }
    if (!latest->discovered || latest->needsSignIn) {
        return fail(latest->problems.first());
    }
    if (makesChoices(call)) {
        makeChoices(call, monitor, *SharedSnapshot(latest));
        if (latest->storeProblem) {
            return fail(*latest->storeProblem);
        }
    }
    return latest;
}

Exit exitForHealth(const Invocation& call, const QList<ChannelState>& channels, const Snapshot& snapshot)
{
    const bool troubled = std::ranges::any_of(channels, [&](const ChannelState& channel) {
        return channel.refused ||
               (channel.verdict.unhealthy() && (channel.alerting || !call.has("--new-only")));
    });
    const bool unread = !snapshot.problems.isEmpty() && !call.has("--match");
    return troubled || unread ? Exit::Failure : Exit::Success;
}

Result<Exit> judgeChannels(Invocation& call)
{
    const bool watching = call.has("--watch");
    if (call.has("--mute") && (!call.has("--match") || call.has("--unmute"))) {
        return wrongCall("--mute needs --match, and does not go with --unmute.");
    }
    if (watching && makesChoices(call)) {
        return wrongCall("--watch does not go with --acknowledge, --mute or --unmute.");
    }
    const auto span = [&](const char* option, Time otherwise) {
        return Time(call.number(option, double(otherwise) / oneSecond) * oneSecond);
    };
    TRY_LET(snapshot,
            monitorChannels(call,
                            {.interval = span("--interval", (watching ? 2 : 1) * oneSecond),
                             .listingInterval = span("--list-interval", usualListingInterval),
                             .defaultRhythm = span("--expect", 0),
                             .brief = !watching},
                            watching ? std::nullopt : std::optional(int(call.number("--readings", 2)))));
    const QList<ChannelState> channels = matching(call, snapshot->channels);
    if (channels.isEmpty() && call.has("--match")) {
        return fail("No channel or pipe matches " + call.value("--match") + '.');
    }
    if (call.has("--csv")) {
        TRY(writeFile(call.value("--csv"), channelsCsv(channels)));
    }
    if (!watching) {
        printChannels(channels, call.json());
    }
    return makesChoices(call) ? Exit::Success : exitForHealth(call, channels, *snapshot);
}

} // namespace

QList<Command> channelCommands()
{
    using enum Parameter::Kind;
    return {
        {"channels",
         "Judge every streaming channel; exit 1 if any is unhealthy",
         {{"--watch", Flag, "Print a line for each change, until interrupted"},
          {"--match", Optional, "Only channels or pipes with such a name, as in 'ORDERS_*'"},
          {"--expect", Optional, "Seconds without progress that mean a stall, where no rhythm is declared",
           number(0, 30 * 86'400)},
          {"--interval", Optional, "Seconds between readings (default: 1, or 2 with --watch)",
           number(0.1, 3600)},
          {"--list-interval", Optional, "Seconds between listings by SQL with --watch (default: 15)",
           number(0.1, 3600)},
          {"--readings", Optional, "How many readings to judge by (default: 2)", number(1, 1e6)},
          {"--csv", Optional, "Also write the channels to this file"},
          {"--acknowledge", Flag, "Acknowledge the alerts of these channels, until they worsen or recover"},
          {"--mute", Optional, "Mute the channels that --match names, for this many seconds", number(1, 1e9)},
          {"--unmute", Flag, "Unmute these channels, and a pipe that was muted as a whole"},
          {"--new-only", Flag, "Exit 0 for trouble that is acknowledged or muted"}},
         judgeChannels,
         true}};
}

} // namespace snowdesk::cli
