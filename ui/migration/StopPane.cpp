#include "ui/migration/StopPane.h"

#include "core/migration/Watching.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QSpinBox>

namespace snowdesk::ui {
namespace {

QList<Line> stillnessLines(const migration::TableState& table, int settleSeconds)
{
    QList<Line> lines;
    for (const migration::ClassicChannel& channel : table.evidence.classic) {
        const qint64 still = stillSeconds(channel, table.evidence);
        const bool settled = still >= settleSeconds;
        const bool moving = channel.seenMoving && !settled;
        const Cell quiet =
            settled ? Cell::status("still", Tone::Success) : Cell::status("settling", Tone::Neutral);
        lines.append({channel.name,
                      {{channel.name},
                       offsetCell(channel.offset),
                       Cell::muted(QString::number(still)),
                       moving ? Cell::status("moving", Tone::Warning) : quiet},
                      moving ? 0 : 1});
    }
    return lines;
}

} // namespace

StopPane::StopPane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Stop),
      m_settle(named(new QSpinBox, "settleSeconds", "Settling time in seconds")),
      m_channels(new LineTable(
          "stopTable", "Classic channels",
          {{"Classic channel", 0}, {"Committed offset", 23}, {"Seconds still", 12}, {"State", 10}}))
{
    m_settle->setRange(1, migration::Progress::longestSettling);
    m_settle->setSuffix(" s");
    setLayout(
        column({row({{paragraph("Stop every classic writer, and let it close its channels. Allow longer "
                                "than its longest pause between commits.",
                                Tone::Neutral),
                      1},
                     Space(),
                     mutedLabel("Settling time"),
                     m_settle}),
                {m_channels, 1}}));
    connect(m_settle, &QSpinBox::editingFinished, this, [this] {
        this->context().edit([seconds = m_settle->value()](const Project& project) {
            return migration::setSettling(project, seconds);
        });
    });
}

void StopPane::refresh()
{
    const int seconds = context().watch.progress().settleSeconds;
    if (std::exchange(m_shownSeconds, seconds) != seconds) {
        m_settle->setValue(seconds);
    }
    fill(m_channels,
         [seconds](const migration::TableState& table) { return stillnessLines(table, seconds); });
}

} // namespace snowdesk::ui
