#pragma once

#include "core/base/Async.h"
#include "ui/channels/ChannelTable.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace snowdesk::ui {

class AccountLink;
class WorkBar;

// A channel's last error, and on request its error history or its rejected rows.
class ErrorLogView : public QWidget {
public:
    explicit ErrorLogView(const AccountLink& account);

    void showChannel(const ChannelRow& channel);

private:
    enum class Log { History, RejectedRows };

    void forget();
    void load(Log log);

    const AccountLink& m_account;
    ChannelRow m_channel;
    QLabel* m_lastError;
    QPushButton* m_history;
    QPushButton* m_rejected;
    QPlainTextEdit* m_log;
    WorkBar* m_work;
    LatestJob m_loading{this};
};

} // namespace snowdesk::ui
