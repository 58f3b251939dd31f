#include "ui/migration/ResumePane.h"

#include "core/base/Text.h"
#include "core/migration/Report.h"
#include "core/migration/Watching.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

namespace snowdesk::ui {
namespace {

Tone standingTone(migration::ResumeState state)
{
    using enum migration::ResumeState;
    if (state <= Unchecked) {
        return state <= Invalid ? Tone::Danger : Tone::Warning;
    }
    return state == Beyond ? Tone::Success : Tone::Neutral;
}

QList<Line> resumptionLines(const migration::TableState& table)
{
    QList<Line> lines;
    for (const migration::Resumption& row : resumptionsOf(table.progress, table.evidence)) {
        const auto rejected = row.newlyRejected();
        const QString counts = rejected ? counted(*rejected, "new rejected row") : QString();
        const QString detail = row.problem().isEmpty() ? counts : counts + ": " + row.problem();
        const bool read = table.evidence.askedAt.isValid() && !table.evidence.error;
        Cell state = Cell::status(read ? resumeStateName(row.state) : "not read", standingTone(row.state));
        state.toolTip = read ? resumeStateMeaning(row.state) : QString();
        lines.append({row.channel.classicName,
                      {{.text = row.channel.newName, .detail = detail, .toolTip = detail},
                       offsetCell(row.channel.offset),
                       read ? offsetCell(row.now.offset) : Cell(),
                       state},
                      int(row.state)});
    }
    return lines;
}

} // namespace

ResumePane::ResumePane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Resume),
      m_guide(named(paragraph({}, Tone::Neutral), "resumeGuide")),
      m_channels(
          new LineTable("resumeTable", "New channels",
                        {{"New channel", 0}, {"Handed over", 21}, {"Committed now", 21}, {"State", 14}}))
{
    m_channels->useTwoLineRows();
    setLayout(column({m_guide, {m_channels, 1}}));
}

void ResumePane::refresh()
{
    const QString pipe = tables().size() == 1 ? tables().first().progress.pipeName().sql() : "their pipes";
    const bool done = namesAt(tables(), migration::Phase::Done).size() == tables().size();
    const QString task =
        (done ? "The new writers stream through " : "Start the new writers on ") + pipe + ". ";
    m_guide->setText(abridged(task, longestGuideWord) + migration::limitsOfProof);
    fill(m_channels, resumptionLines);
}

} // namespace snowdesk::ui
