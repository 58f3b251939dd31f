#pragma once

#include "ui/channels/ChannelFeed.h"
#include "ui/channels/ChannelTable.h"

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class AccountLink;
class ChannelCharts;
class ErrorLogView;
class FactList;
class Timeline;

// One channel in full: its verdict and what to do, charts, facts, timeline and errors.
class ChannelPane : public QWidget {
    Q_OBJECT

public:
    ChannelPane(const ChannelFeed& feed, const AccountLink& account);

    void showChannel(const ChannelRow& channel);

signals:
    void closeRequested();

private:
    void showHistory();
    void toggleMute();

    const ChannelFeed& m_feed;
    ChannelRow m_channel;
    QLabel* m_title;
    QLabel* m_pipe;
    QLabel* m_reason;
    QLabel* m_advice;
    QPushButton* m_acknowledge;
    QPushButton* m_mute;
    ChannelCharts* m_charts;
    FactList* m_facts;
    Timeline* m_timeline;
    ErrorLogView* m_errors;
};

} // namespace snowdesk::ui
