#include "core/migration/Report.h"

#include "core/base/Text.h"
#include "core/migration/Handover.h"
#include "core/streaming/Offsets.h"

#include <QRegularExpression>

namespace snowdesk::migration {
namespace {

// An underscore inside a word is plain already, and names are full of them.
QString plainMarkdown(const QString& text)
{
    static const QRegularExpression markup(R"(([\\`*\[\]<>|&~]|(?<![^\W_])_|_(?![^\W_])))");
    return text.simplified().replace(markup, R"(\\1)");
}

QString markdownTable(const QStringList& titles, const QList<QStringList>& rows)
{
    QString text = "| " + titles.join(" | ") + " |\n|" + QString("---|").repeated(titles.size()) + '\n';
    for (const QStringList& cells : rows) {
        for (const QString& cell : cells) {
            text += "| " + plainMarkdown(cell) + ' ';
        }
        text += "|\n";
    }
    return rows.isEmpty() ? QString() : '\n' + text;
}

QString stateOf(const TableProgress& table)
{
    const qsizetype forced = std::ranges::count(table.log, Event::Kind::Forced, &Event::kind);
    const qsizetype alarms = std::ranges::count(table.log, Event::Kind::Alarm, &Event::kind);
    return QString("%1, with %2 and %3.")
        .arg(table.phase == Phase::Done ? "Finished" : "Not finished: at " + phaseTitle(table.phase),
             counted(forced, "forced gate"), counted(alarms, "alarm"));
}

QString section(const TableProgress& table)
{
    QList<QStringList> events;
    for (const Event& event : table.log) {
        events.append({event.at.toUTC().toString("yyyy-MM-dd HH:mm:ss"), phaseTitle(event.phase),
                       eventKindNames[int(event.kind)], event.detail, event.reason});
    }
    QList<QStringList> channels;
    for (const Comparison& row : table.phase > Phase::Stop ? compareRecords(table) : QList<Comparison>()) {
        channels.append({row.channel.classicName, streaming::offsetText(row.channel.offset), row.clientOffset,
                         agreementName(row.agreement), row.channel.newName, row.channel.resumedAt});
    }
    return "\n## " + plainMarkdown(table.table.sql()) + "\n\n" + stateOf(table) +
           (table.pipe ? " Pipe: " + plainMarkdown(table.pipeName().sql()) + ".\n" : "\n") +
           markdownTable({"Time (UTC)", "Step", "Event", "What was seen", "Reason for forcing"}, events) +
           markdownTable({"Classic channel", "Handed over", "Client's record", "Comparison", "New channel",
                          "Offset at the last gate"},
                         channels);
}

} // namespace

QString report(const QList<TableProgress>& tables)
{
    const qsizetype done = std::ranges::count(tables, Phase::Done, &TableProgress::phase);
    QString text = "# Snowpipe Streaming migration\n\n" + grouped(done) + " of " +
                   counted(tables.size(), "table") + " finished.\n\n" + limitsOfProof + '\n';
    for (const TableProgress& table : tables) {
        text += section(table);
    }
    return text;
}

} // namespace snowdesk::migration
