#include "ui/channels/ChannelPane.h"

#include "ui/channels/ChannelCharts.h"
#include "ui/channels/ChoiceDialogs.h"
#include "ui/channels/ErrorLogView.h"
#include "ui/channels/Timeline.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/Layout.h"

#include <QClipboard>
#include <QGuiApplication>

namespace snowdesk::ui {
namespace {

using namespace streaming;

QString rhythmText(Time rhythm)
{
    if (rhythm > 0) {
        return "At least every " + spoken(rhythm);
    }
    return rhythm == mayBeIdle ? "May be idle" : "Not declared";
}

QList<std::pair<QString, QString>> factsOf(const ChannelState& channel)
{
    const ChannelStatus& status = channel.status;
    const Time mutedUntil = channel.choice.mutedUntil;
    const QString muted = mutedUntil > currentTime() + 365 * oneDay ? "unmuted" : momentText(mutedUntil);
    return {{"Status code", status.code.isEmpty() ? "unknown" : status.code},
            {"Offset", offsetText(channel)},
            {"Rows inserted", countText(status.rowsInserted)},
            {"Rows rejected", countText(status.rowsRejected)},
            {"Latency", latencyText(status.latencyMs)},
            {"Table", channel.table.name.isEmpty() ? QString() : channel.table.sql()},
            {"Architecture", channel.parent.classic ? "Classic" : "High-performance"},
            {"Rhythm", rhythmText(channel.choice.rhythm)},
            {"Muted until", channel.muted ? muted : QString()},
            {"Last read", channel.sampledAt > 0 ? momentText(channel.sampledAt) : "never"}};
}

// Nothing in it is shortened.
QString detailsText(const ChannelState& channel)
{
    QStringList lines = {channel.name + " of " + channel.pipe,
                         healthName(channel.verdict.health) + ": " + channel.verdict.reason};
    for (const auto& [name, value] : factsOf(channel)) {
        if (!value.isEmpty()) {
            lines.append(name + ": " + value);
        }
    }
    return lines.join('\n');
}

} // namespace

ChannelPane::ChannelPane(const ChannelFeed& feed, const AccountLink& account)
    : m_feed(feed), m_title(named(new ElidedLabel(Type::Heading), "channelTitle")),
      m_pipe(new ElidedLabel(Type::Small, Tone::Neutral)), m_reason(named(paragraph(), "channelReason")),
      m_advice(named(paragraph({}, Tone::Neutral), "channelAdvice")),
      m_acknowledge(button("acknowledge", "Acknowledge")), m_mute(button("muteChannel", "Mute…")),
      m_charts(new ChannelCharts), m_facts(new FactList("channelFacts")), m_timeline(new Timeline),
      m_errors(new ErrorLogView(account))
{
    QPushButton* copy = iconButton("copyChannel", "Copy the channel's details", "clipboard");
    QPushButton* close = iconButton("closeChannel", "Close the channel's details (Esc)", "x-lg");
    QPushButton* rhythm = button("declareRhythm", "Rhythm…");
    QWidget* facts = panel(padded(column({m_facts, Stretch()}), 0, 12));
    QWidget* tabs =
        tabWidget("channelTabs", "The channel's details",
                  {{"Charts", m_charts}, {"Facts", facts}, {"Timeline", m_timeline}, {"Errors", m_errors}});
    setLayout(padded(column({row({{column({m_title, m_pipe}, 2), 1}, copy, close}, 0),
                             column({m_reason, m_advice}, 4),
                             row({m_acknowledge, m_mute, rhythm, Stretch()}, 6),
                             {tabs, 1}}),
                     pageMargin, 10));

    connect(close, &QPushButton::clicked, this, &ChannelPane::closeRequested);
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(detailsText(*m_channel)); });
    connect(rhythm, &QPushButton::clicked, this, [this] { askForRhythm(this, m_feed, *m_channel); });
    connect(m_mute, &QPushButton::clicked, this, &ChannelPane::toggleMute);
    connect(m_acknowledge, &QPushButton::clicked, this, [this] {
        m_feed.callMonitor(&Monitor::choose, QStringList{m_channel->key}, &Choice::acknowledgedAt,
                           m_feed.snapshot()->at);
    });
}

void ChannelPane::showChannel(const ChannelRow& channel)
{
    m_channel = channel;
    const Verdict& verdict = channel->verdict;
    m_title->setText(channel->name);
    m_pipe->setText(channel->pipe);
    setAbridged(m_reason, verdict.reason, longestPaneWord);
    setTone(m_reason, verdict.unhealthy() ? std::optional(toneOf(verdict.urgency)) : std::nullopt);
    m_advice->setText(verdict.advice);
    m_acknowledge->setText(channel->acknowledged ? "Acknowledged" : "Acknowledge");
    m_acknowledge->setEnabled(channel->alerting);
    const char* unmute = channel->parentMuted ? "Unmute all" : "Unmute";
    m_mute->setText(channel->muted ? unmute : "Mute…");
    m_mute->setToolTip(channel->parentMuted ? "Every channel of its pipe or table is muted" : "");
    m_facts->setFacts(factsOf(*channel));
    m_errors->showChannel(channel);
    showHistory();
}

void ChannelPane::showHistory()
{
    const SharedSnapshot& snapshot = m_feed.snapshot();
    const bool arrived = snapshot && snapshot->focused && snapshot->focused->key() == m_channel->key;
    const Record record = arrived ? *snapshot->focused : Record();
    m_charts->showSeries(record.series, arrived ? snapshot->at : currentTime());
    m_timeline->showEvents(record.events);
}

void ChannelPane::toggleMute()
{
    if (m_channel->muted) {
        m_feed.callMonitor(&Monitor::choose, m_channel->muteKeys(), &Choice::mutedUntil, 0);
    } else {
        askToMute(this, m_feed, *m_channel);
    }
}

} // namespace snowdesk::ui
