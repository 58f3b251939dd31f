#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/account/AccountErrors.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/streaming/Monitor.h"

#include <QEventLoop>

namespace snowdesk::cli {
namespace {

using namespace streaming;

template <typename Number>
Json numberOrNull(const std::optional<Number>& number)
{
    return number ? Json(*number) : Json();
}

Json channelJson(const ChannelState& channel)
{
    const ChannelStatus& status = channel.status;
    return {{"pipe", channel.pipe},
            {"name", channel.name},
            {"classic", channel.parent.classic},
            {"health", healthName(channel.verdict.health)},
            {"urgency", urgencyName(channel.verdict.urgency)},
            {"reason", channel.verdict.reason},
            {"advice", channel.verdict.advice},
            {"muted", channel.muted},
            {"status_code", orNull(status.code)},
            {"offset", orNull(status.offset)},
            {"rows_inserted", numberOrNull(status.rowsInserted)},
            {"rows_rejected", numberOrNull(status.rowsRejected)},
            {"rows_per_second", numberOrNull(channel.rowsPerSecond)},
            {"latency_ms", numberOrNull(status.latencyMs)},
            {"last_error", orNull(status.lastError.message)}};
}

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

void printChannelTable(const QList<ChannelState>& channels)
{
    const auto shown = [](Count count) { return count ? grouped(*count) : "unknown"; };
    QList<QStringList> rows;
    for (const ChannelState& channel : channels) {
        rows.append({channel.pipe, channel.name, healthName(channel.verdict.health),
                     channel.status.offset.left(40), shown(channel.status.rowsInserted),
                     shown(channel.status.rowsRejected)});
    }
    printTable({"PIPE", "CHANNEL", "HEALTH", "OFFSET", "INSERTED", "REJECTED"}, rows);
    for (const ChannelState& channel : channels) {
        if (channel.verdict.unhealthy() && channel.verdict.health != Health::Stale) {
            printLine(QString("\n%1: %2\n  %3")
                          .arg(channel.name, channel.verdict.reason.simplified(), channel.verdict.advice));
        }
    }
}

void printChannels(const Invocation& call, const QList<ChannelState>& channels)
{
    if (!call.json()) {
        return printChannelTable(channels);
    }
    Json list = Json::array();
    for (const ChannelState& channel : channels) {
        list.push_back(channelJson(channel));
    }
    printJson({{"channels", std::move(list)}});
}

// The first snapshot counts every channel as changed.
void printChanges(const Invocation& call, const Snapshot& snapshot, bool first)
{
    QList<ChannelState> changed;
    for (const qsizetype index : snapshot.changed) {
        changed.append(snapshot.channels[index]);
    }
    for (const ChannelState& channel : matching(call, first ? snapshot.channels : changed)) {
        if (call.json()) {
            Json line = channelJson(channel);
            line["time"] = isoTime(snapshot.at);
            printJson(line);
        } else {
            printLine(QStringList{isoTime(snapshot.at), channel.pipe, channel.name,
                                  healthName(channel.verdict.health), channel.verdict.reason}
                          .join("  ")
                          .replace('\n', ' '));
        }
    }
}

QStringList warningsOf(const Snapshot& snapshot)
{
    QStringList warnings;
    for (const Error& problem : snapshot.problems) {
        warnings.append(problem.text());
    }
    return warnings + snapshot.caveats();
}

// Nothing unless it is a number within the bounds.
std::optional<double> numberOption(const Invocation& call, const char* name, double fallback, double least,
                                   double most)
{
    bool valid = true;
    const double number = call.has(name) ? call.value(name).toDouble(&valid) : fallback;
    return valid && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

// Until `readings` have been taken, or for ever with none, and gives the last snapshot.
Result<SharedSnapshot> monitorChannels(Invocation& call, const Monitor::Settings& settings,
                                       std::optional<int> readings)
{
    TRY_LET(profile, call.profile());
    TRY_LET(connection, Connection::open(profile));
    Monitor monitor(connection, settings);
    QEventLoop loop;
    const std::stop_callback onStop(call.stop(),
                                    [&] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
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
        if (!snapshot->discovered || snapshot->needsSignIn || (readings && monitor.hasPolled(*readings))) {
            loop.quit();
        }
    });
    monitor.start();
    loop.exec();
    if (!latest || (readings && call.stop().stop_requested())) {
        return fail(cancelled());
    }
    if (!latest->discovered || latest->needsSignIn) {
        return fail(latest->problems.first());
    }
    return latest;
}

Result<Exit> showChannels(Invocation& call)
{
    const bool watching = call.has("--watch");
    const auto interval = numberOption(call, "--interval", watching ? 2 : 1, 0.1, 3600);
    const auto rhythm = numberOption(call, "--expect", 0, 0, 30 * 86'400);
    const auto readings = numberOption(call, "--readings", 2, 1, 1e6);
    if (!interval || !rhythm || !readings) {
        return wrongCall("--interval takes 0.1 to 3600 seconds, --expect up to 30 days in seconds, and "
                         "--readings a count from 1.");
    }
    TRY_LET(snapshot,
            monitorChannels(
                call, {.interval = Time(*interval * oneSecond), .defaultRhythm = Time(*rhythm * oneSecond)},
                watching ? std::nullopt : std::optional(int(*readings))));
    const QList<ChannelState> channels = matching(call, snapshot->channels);
    if (channels.isEmpty() && call.has("--match")) {
        return fail("No channel or pipe matches " + call.value("--match") + '.');
    }
    if (call.has("--csv")) {
        TRY(writeFile(call.value("--csv"), channelsCsv(channels)));
    }
    if (!watching) {
        printChannels(call, channels);
    }
    const bool troubled = std::ranges::any_of(channels, &Verdict::unhealthy, &ChannelState::verdict);
    const bool unread = !snapshot->problems.isEmpty() && !call.has("--match");
    return troubled || unread ? Exit::Failure : Exit::Success;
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
          {"--expect", Optional, "Seconds without progress that mean a stall, where no rhythm is declared"},
          {"--interval", Optional, "Seconds between readings (default: 1, or 2 with --watch)"},
          {"--readings", Optional, "How many readings to judge by (default: 2)"},
          {"--csv", Optional, "Also write the channels to this file"}},
         showChannels}};
}

} // namespace snowdesk::cli
