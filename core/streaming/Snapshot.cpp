#include "core/streaming/Snapshot.h"

#include "core/base/Csv.h"
#include "core/streaming/Credential.h"

namespace snowdesk::streaming {

QStringList Snapshot::caveats() const
{
    QStringList notes;
    if (lacksCredential) {
        notes.append("Only offsets are read, by SQL, so rejected rows go unseen. " + noCredential().text());
    }
    if (!complete) {
        notes.append("SHOW stops at 10,000 rows. Each listed pipe is read in full, but classic channels may "
                     "be missing.");
    }
    if (storeProblem) {
        notes.append("History is not being kept. " + storeProblem->text());
    }
    return notes;
}

QByteArray channelsCsv(const QList<ChannelState>& channels)
{
    const auto number = [](Count count) { return count ? QString::number(*count) : QString(); };
    QList<QStringList> rows = {{"pipe", "name", "architecture", "health", "urgency", "status_code", "offset",
                                "rows_inserted", "rows_rejected", "rows_per_second", "latency_ms",
                                "seconds_since_progress", "read_at", "last_error", "reason", "advice"}};
    for (const ChannelState& channel : channels) {
        const ChannelStatus& status = channel.status;
        rows.append({channel.pipe, channel.name, channel.parent.classic ? "classic" : "high-performance",
                     healthName(channel.verdict.health), urgencyName(channel.verdict.urgency), status.code,
                     status.offset, number(status.rowsInserted), number(status.rowsRejected),
                     channel.rowsPerSecond ? QString::number(*channel.rowsPerSecond, 'f', 1) : QString(),
                     number(status.latencyMs),
                     channel.silence ? number(*channel.silence / oneSecond) : QString(),
                     channel.sampledAt > 0 ? isoTime(channel.sampledAt) : QString(), status.lastError.message,
                     channel.verdict.reason, channel.verdict.advice});
    }
    return writeCsv(rows);
}

} // namespace snowdesk::streaming
