#pragma once

#include "ui/channels/ChannelFeed.h"
#include "ui/document/PageDescription.h"

class QComboBox;
class QLineEdit;
class QPushButton;

namespace snowdesk::ui {

class ChannelPane;
class ChannelTable;
class HeatMap;
class StateView;
class SummaryTiles;

// Monitors the account's streaming channels for as long as they are watched, whichever page is showing.
class ChannelsPage : public Page {
    Q_OBJECT

public:
    static PageDescription describe();
    explicit ChannelsPage(Document& document);

    // Worst first. Empty until watched.
    QList<streaming::ChannelState> channels() const;

    // Selects a channel, by its ChannelState's `pipe` and `name`, and clears any filter that hides it.
    void reveal(const QString& pipe, const QString& name);

private:
    QWidget* createBody();
    void connectControls();
    void followWatch();
    void takeSnapshot();
    void showState();
    void showProblems(const streaming::Snapshot& snapshot);
    void showAge();
    void showSelection();
    void closePane();
    void reportOutlook();
    void askForCredential();
    void sendNotices();
    void acknowledgeAll();
    void setPaused(bool paused);
    void exportTo(const QString& path);

    Document& m_document;
    ChannelFeed m_feed;
    const Connection* m_watched = nullptr;
    QString m_selectedKey;
    QString m_keyToReveal;
    bool m_paused = false;
    QStringList m_toldProblems;
    QStringList m_toldRefusals;

    QLineEdit* m_search;
    QComboBox* m_interval;
    QPushButton* m_pause;
    QPushButton* m_stop;
    QPushButton* m_credential;
    QPushButton* m_acknowledgeAll;
    QPushButton* m_export;
    Banner* m_problem;
    Banner* m_refusal;
    Banner* m_caveat;
    Banner* m_report;
    SummaryTiles* m_tiles;
    HeatMap* m_heatMap;
    ChannelTable* m_table;
    StateView* m_list;
    ChannelPane* m_pane;
    QWidget* m_detail = nullptr;
    StateView* m_body = nullptr;
};

} // namespace snowdesk::ui
