#include "ui/channels/ChannelsPage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "ui/channels/ChannelPane.h"
#include "ui/channels/CredentialDialog.h"
#include "ui/channels/HeatMap.h"
#include "ui/channels/SummaryTiles.h"
#include "ui/document/WatchStates.h"
#include "ui/platform/Desktop.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QApplication>
#include <QComboBox>
#include <QScrollArea>
#include <QSettings>
#include <QShortcut>
#include <QTimer>

namespace snowdesk::ui {
namespace {

using namespace streaming;

constexpr const char* intervalSetting = "channels/intervalMs";

QComboBox* createIntervalChoice()
{
    auto* choice = named(new QComboBox, "pollInterval", "How often to read statuses");
    for (const Time seconds : {1, 2, 5, 15, 60}) {
        choice->addItem("Every " + spoken(seconds * oneSecond), seconds * oneSecond);
    }
    const Time remembered = QSettings().value(intervalSetting, Monitor::Settings().interval).toLongLong();
    choice->setCurrentIndex(std::max(choice->findData(remembered), 0));
    return choice;
}

QScrollArea* scrollingVertically(const QString& description, QWidget* content)
{
    QScrollArea* area = scrolling(content);
    area->setAccessibleName(description);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

ChannelOutlook::Sight sightOf(const streaming::Snapshot& snapshot)
{
    using enum ChannelOutlook::Sight;
    if (!snapshot.problems.isEmpty() || !snapshot.refusals.isEmpty()) {
        return Unreadable;
    }
    if (snapshot.lacksCredential) {
        return OffsetsOnly;
    }
    const auto unread = [](const ChannelState& channel) {
        return channel.sampledAt == 0 || channel.verdict.health == Health::Stale;
    };
    if (std::ranges::any_of(snapshot.channels, unread)) {
        return NotYetRead;
    }
    return snapshot.complete ? All : CutOff;
}

// A banner is told only when its text changes, so that a dismissed one stays away.
void tellIfNew(Banner* banner, QStringList& told, const QList<Error>& errors, const Remedy& remedy)
{
    Diagnostics problems;
    QStringList texts;
    for (const Error& error : errors) {
        problems.append(Diagnostic::from("channels", error));
        texts.append(error.text());
    }
    if (std::exchange(told, texts) != texts) {
        banner->tell(problems, remedy);
    }
}

} // namespace

ChannelsPage::ChannelsPage(Document& document)
    : Page("channelsPage", "Channels"), m_document(document),
      m_search(searchField("channelSearch", "Filter by channel, pipe or status")),
      m_interval(createIntervalChoice()), m_pause(button("pausePolling", "Pause", "pause")),
      m_stop(button("stopWatching", "Stop watching")),
      m_credential(iconButton("channelsCredential", "Token or key for channels", "lock")),
      m_acknowledgeAll(button("acknowledgeAll", "Acknowledge all", "check2")),
      m_export(iconButton("exportChannels", "Export the listed channels to CSV", "download")),
      m_problem(new Banner("channelsProblem")), m_refusal(new Banner("channelsRefusal")),
      m_caveat(new Banner("channelsCaveat")), m_report(new Banner("channelsReport")),
      m_tiles(new SummaryTiles), m_heatMap(new HeatMap), m_table(new ChannelTable),
      m_list(new StateView("channelListState", m_table)), m_pane(new ChannelPane(m_feed, document.account))
{
    m_body = new StateView("channelsState", createBody());
    arrange({m_acknowledgeAll, m_search, m_interval, m_pause, m_stop, m_credential, m_export},
            {m_problem, m_refusal, m_caveat, m_report}, m_body);
    connectControls();

    connect(&document.account, &AccountLink::stateChanged, this, &ChannelsPage::showState);
    connect(&document.channels, &ChannelWatch::changed, this, &ChannelsPage::followWatch);
    connect(&document.channels, &ChannelWatch::refreshRequested, this,
            [this] { m_feed.callMonitor(&Monitor::refresh); });
    connect(&document.channels, &ChannelWatch::profileChanged, this,
            [this] { m_feed.callMonitor(&Monitor::useProfile, m_document.channels.profile()); });
    connect(&m_feed, &ChannelFeed::updated, this, &ChannelsPage::takeSnapshot);
    connect(&m_feed, &ChannelFeed::updated, this, &ChannelsPage::sendNotices);
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &ChannelsPage::showAge);
    clock->start(oneSecond);
    followWatch();
}

QList<ChannelState> ChannelsPage::channels() const
{
    return m_feed.snapshot() ? m_feed.snapshot()->channels : QList<ChannelState>();
}

void ChannelsPage::reveal(const QString& pipe, const QString& name)
{
    const QList<ChannelState> known = channels();
    const auto channel = std::ranges::find_if(known, [&](const ChannelState& candidate) {
        return candidate.name == name && candidate.pipe == pipe;
    });
    if (channel != known.end() && !m_table->select(channel->key)) {
        m_keyToReveal = channel->key;
        m_search->clear();
        m_tiles->chooseAll();
    }
    m_table->setFocus();
}

QWidget* ChannelsPage::createBody()
{
    QScrollArea* map = scrollingVertically("Channels by pipe", m_heatMap);
    connect(m_heatMap, &HeatMap::heightChanged, map,
            [map](int height) { map->setFixedHeight(std::min(height, HeatMap::comfortableHeight)); });
    m_detail = scrollingVertically("The selected channel", panel(row({m_pane}), "surface"));
    m_detail->setMinimumWidth(m_pane->minimumSizeHint().width() + 2 * pageMargin);
    m_detail->hide();
    QWidget* overview =
        panel(column({padded(column({m_tiles, map}, 10), pageMargin, 12), rule(), {m_list, 1}}, 0));
    return splitter("channelsPanes", overview, m_detail, 68);
}

void ChannelsPage::connectControls()
{
    const auto filter = [this] { m_table->setFilter(m_search->text(), m_tiles->chosen()); };
    connect(m_search, &QLineEdit::textChanged, this, filter);
    connect(m_tiles, &SummaryTiles::chosenChanged, this, filter);
    connect(m_heatMap, &HeatMap::channelClicked, this, &ChannelsPage::reveal);
    connect(m_table, &TableView::updated, this, &ChannelsPage::showSelection);
    connect(m_pane, &ChannelPane::closeRequested, this, &ChannelsPage::closePane);
    connect(new QShortcut(QKeySequence::Cancel, m_pane), &QShortcut::activated, this,
            &ChannelsPage::closePane);
    connect(m_pause, &QPushButton::clicked, this, [this] { setPaused(!m_paused); });
    connect(m_stop, &QPushButton::clicked, this, [this] { m_document.channels.setWanted(false); });
    connect(m_credential, &QPushButton::clicked, this, &ChannelsPage::askForCredential);
    connect(m_acknowledgeAll, &QPushButton::clicked, this, &ChannelsPage::acknowledgeAll);
    connect(m_interval, &QComboBox::activated, this, [this] {
        QSettings().setValue(intervalSetting, m_interval->currentData());
        m_feed.callMonitor(&Monitor::setInterval, m_interval->currentData().toLongLong());
    });
    connect(m_export, &QPushButton::clicked, this, [this] {
        pickFileToSave(this, "Export channels", "channels.csv",
                       [this](const QString& path) { exportTo(path); });
    });
}

void ChannelsPage::followWatch()
{
    const std::shared_ptr<Connection> connection = m_document.channels.connection();
    if (std::exchange(m_watched, connection.get()) != connection.get()) {
        connection ? m_feed.start(connection, m_document.channels.profile(),
                                  {.interval = m_interval->currentData().toLongLong(),
                                   .listingInterval = ChannelWatch::listingInterval().count()})
                   : m_feed.stop();
        setPaused(false);
    }
    takeSnapshot();
}

void ChannelsPage::takeSnapshot()
{
    m_document.channels.setStates(channels());
    m_tiles->showCounts(channels());
    m_heatMap->showSnapshot(m_feed.snapshot());
    m_table->showSnapshot(m_feed.snapshot());
    showState();
    showAge();
    reportOutlook();
}

void ChannelsPage::showState()
{
    static const streaming::Snapshot none;
    const SharedSnapshot& snapshot = m_feed.snapshot();
    const bool listed = snapshot && !snapshot->channels.isEmpty();
    m_pause->setEnabled(snapshot != nullptr);
    m_export->setEnabled(listed);
    m_stop->setVisible(m_document.channels.wanted());
    m_credential->setEnabled(m_document.account.connection() != nullptr);
    showProblems(snapshot && snapshot->discovered ? *snapshot : none);
    if (showUnlessWatching(*m_body, m_document, "see how its streams are doing")) {
        return;
    }
    if (listed) {
        m_body->showContent();
    } else if (snapshot && snapshot->discovered) {
        m_body->showEmpty("broadcast", "No streaming channels",
                          "The role sees none. A channel appears here soon after a writer opens it.");
    } else if (snapshot && !snapshot->problems.isEmpty()) {
        m_body->showFailed("The channels cannot be listed", snapshot->problems.first(),
                           {"Try again", [this] { m_document.account.signIn(); }});
    } else {
        m_body->showLoading("Looking for channels…");
    }
}

void ChannelsPage::showProblems(const streaming::Snapshot& snapshot)
{
    const Remedy credential{"Token or key…", [this] { askForCredential(); }};
    tellIfNew(m_problem, m_toldProblems, snapshot.problems,
              snapshot.needsSignIn ? Remedy{"Sign in", [this] { m_document.account.signIn(); }}
                                   : Remedy{"Retry now", [this] { m_feed.callMonitor(&Monitor::refresh); }});
    tellIfNew(m_refusal, m_toldRefusals, snapshot.refusals, credential);
    m_caveat->tellIfNew(Tone::Accent, snapshot.caveats().join('\n'),
                        snapshot.lacksCredential ? credential : Remedy());
}

void ChannelsPage::askForCredential()
{
    new CredentialDialog(m_document, *m_report, this);
}

void ChannelsPage::showAge()
{
    const SharedSnapshot& snapshot = m_feed.snapshot();
    if (!snapshot || snapshot->readAt == 0) {
        return setSubtitle(m_paused ? "Paused"
                                    : "The health of Snowpipe Streaming, read without a warehouse");
    }
    setSubtitle(QString("%1, read %2 ago")
                    .arg(m_paused ? "Paused" : counted(snapshot->channels.size(), "channel"),
                         spoken(currentTime() - snapshot->readAt)));
}

void ChannelsPage::showSelection()
{
    if (const QString key = std::exchange(m_keyToReveal, {}); !key.isEmpty() && !m_table->select(key)) {
        m_keyToReveal = key; // a long table is still being filtered
    }
    m_list->showEmptyIf(m_table->model()->rowCount() == 0, "search", "No channel matches",
                        "Choose another tile, or change the filter.");
    const ChannelRow channel = m_table->selected();
    const QString key = channel ? channel->key : QString();
    if (std::exchange(m_selectedKey, key) != key && channel) {
        m_feed.callMonitor(&Monitor::focus, channel->parent, channel->name);
    }
    m_heatMap->setSelected(key);
    m_table->setNarrow(channel != nullptr);
    m_detail->setVisible(channel != nullptr);
    if (channel) {
        m_pane->showChannel(channel);
    }
}

void ChannelsPage::closePane()
{
    m_table->setFocus();
    m_table->clearSelection();
}

void ChannelsPage::reportOutlook()
{
    using enum ChannelOutlook::Sight;
    ChannelOutlook outlook{m_document.channels.wanted() ? NotYetRead : NotWatched};
    if (const SharedSnapshot& snapshot = m_feed.snapshot()) {
        outlook.sight = m_paused ? Paused : sightOf(*snapshot);
        outlook.channels = snapshot->channels.size();
        outlook.alerts = std::ranges::count(snapshot->channels, true, &ChannelState::alerting);
        outlook.failing = std::ranges::any_of(snapshot->channels, [](const ChannelState& channel) {
            return channel.alerting && channel.verdict.urgency == Urgency::Failure;
        });
    }
    m_document.channels.setOutlook(outlook);
    m_acknowledgeAll->setVisible(outlook.alerts > 0);
}

void ChannelsPage::sendNotices()
{
    for (const Notice& notice : m_feed.snapshot()->notices) {
        platform::notifyDesktop(notice.title, notice.body, notice.urgency == Urgency::Failure);
        QApplication::alert(window());
    }
}

void ChannelsPage::acknowledgeAll()
{
    QStringList keys;
    for (const ChannelState& channel : m_feed.snapshot()->channels) {
        if (channel.alerting) {
            keys.append(channel.key);
        }
    }
    m_feed.callMonitor(&Monitor::choose, keys, &Choice::acknowledgedAt, m_feed.snapshot()->at);
}

void ChannelsPage::setPaused(bool paused)
{
    m_paused = paused;
    m_pause->setText(paused ? "Resume" : "Pause");
    m_pause->setIcon(icon(paused ? "play" : "pause"));
    m_feed.callMonitor(&Monitor::setPaused, paused);
    reportOutlook();
    showAge();
}

void ChannelsPage::exportTo(const QString& path)
{
    const QList<ChannelRow> rows = m_table->visibleRows();
    runAsync(
        this,
        [rows, path] {
            QList<ChannelState> listed;
            for (const ChannelRow& row : rows) {
                listed.append(*row);
            }
            return writeFile(path, channelsCsv(listed));
        },
        [this, count = rows.size(), path](const Status& written) {
            m_report->tellOutcome(written, "Exported " + counted(count, "channel") + " to " + path + '.');
        });
}

} // namespace snowdesk::ui
