#include "app/cli/ChannelOutput.h"

#include "app/cli/Output.h"
#include "core/base/Text.h"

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
            {"acknowledged", channel.acknowledged},
            {"status_code", orNull(status.code)},
            {"offset", orNull(status.offset)},
            {"rows_inserted", numberOrNull(status.rowsInserted)},
            {"rows_rejected", numberOrNull(status.rowsRejected)},
            {"rows_per_second", numberOrNull(channel.rowsPerSecond)},
            {"latency_ms", numberOrNull(status.latencyMs)},
            {"last_error", orNull(status.lastError.message)}};
}

// The end of an offset is the part that moves.
QString shortOffset(const QString& offset)
{
    return offset.size() > 40 ? offset.first(10) + "..." + offset.last(27) : offset;
}

QString healthText(const ChannelState& channel)
{
    const char* acknowledged = channel.acknowledged ? " (acknowledged)" : "";
    return healthName(channel.verdict.health) + (channel.muted ? " (muted)" : acknowledged);
}

void printChannelTable(const QList<ChannelState>& channels)
{
    const auto shown = [](Count count) { return count ? grouped(*count) : "unknown"; };
    QList<QStringList> rows;
    for (const ChannelState& channel : channels) {
        rows.append({channel.pipe, channel.name, healthText(channel), shortOffset(channel.status.offset),
                     shown(channel.status.rowsInserted), shown(channel.status.rowsRejected)});
    }
    printTable({"PIPE", "CHANNEL", "HEALTH", "OFFSET", "INSERTED", "REJECTED"}, rows);
    for (const ChannelState& channel : channels) {
        if (channel.verdict.unhealthy() && channel.verdict.health != Health::Stale) {
            printLine(QString("\n%1: %2\n  %3")
                          .arg(channel.name, channel.verdict.reason.simplified(), channel.verdict.advice));
        }
    }
}

} // namespace

void printChannels(const QList<ChannelState>& channels, bool asJson)
{
    if (!asJson) {
        return printChannelTable(channels);
    }
    Json list = Json::array();
    for (const ChannelState& channel : channels) {
        list.push_back(channelJson(channel));
    }
    printJson({{"channels", std::move(list)}});
}

void printChange(const ChannelState& channel, Time at, bool asJson)
{
    if (asJson) {
        Json line = channelJson(channel);
        line["time"] = isoTime(at);
        return printJson(line);
    }
    printLine(QStringList{isoTime(at), channel.pipe, channel.name, healthName(channel.verdict.health),
                          channel.verdict.reason}
                  .join("  ")
                  .replace('\n', ' '));
}

} // namespace snowdesk::cli
