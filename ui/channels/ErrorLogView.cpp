#include "ui/channels/ErrorLogView.h"

#include "ui/document/AccountLink.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QPlainTextEdit>

namespace snowdesk::ui {
namespace {

using namespace streaming;

QString lastErrorText(const ChannelStatus& status)
{
    const RowError& error = status.lastError;
    if (error.message.isEmpty()) {
        return status.code.isEmpty() ? "Unknown: only its offset can be read." : "None reported.";
    }
    QStringList lines = {error.message};
    if (error.at) {
        lines.append(momentText(*error.at));
    }
    if (!error.offset.isEmpty()) {
        lines.append("At or before offset " + error.offset);
    }
    return lines.join('\n');
}

QString logText(const Result<QList<LoggedError>>& errors, const QString& detailCaption)
{
    if (!errors) {
        return errors.error().text();
    }
    QStringList entries;
    for (const LoggedError& error : *errors) {
        entries.append(QString("%1%2\n%3\n%4: %5")
                           .arg(error.time, error.offset.isEmpty() ? QString() : ", offset " + error.offset,
                                error.message, detailCaption, error.detail));
    }
    if (entries.size() == mostLoggedErrors) {
        entries.append(QString("These are the latest %1.").arg(mostLoggedErrors));
    }
    return entries.isEmpty() ? "The account has logged none for this channel. Its logs can run late."
                             : entries.join("\n\n");
}

} // namespace

ErrorLogView::ErrorLogView(const AccountLink& account)
    : m_account(account), m_lastError(paragraph()), m_history(button("loadErrorHistory", "Error history")),
      m_rejected(button("loadRejectedRows", "Rejected rows")), m_log(new QPlainTextEdit)
{
    m_lastError->setObjectName("lastError");
    m_log->setObjectName("errorLog");
    m_log->setAccessibleName("Logged errors");
    m_log->setReadOnly(true);
    m_log->setFont(ui::font(Type::Code));
    m_log->setPlaceholderText("Loading either of these wakes a warehouse.");
    setLayout(padded(column({label("Last error", Type::Strong),
                             m_lastError,
                             Space{4},
                             row({m_history, m_rejected, Stretch()}),
                             {m_log, 1}}),
                     0, gap));
    connect(m_history, &QPushButton::clicked, this, [this] { load(Log::History); });
    connect(m_rejected, &QPushButton::clicked, this, [this] { load(Log::RejectedRows); });
}

void ErrorLogView::showChannel(const ChannelRow& channel)
{
    if (!m_channel || m_channel->key != channel->key) {
        m_loading.cancel();
        m_log->clear();
    }
    m_channel = channel;
    m_lastError->setText(lastErrorText(channel->status));
    m_history->setEnabled(!channel->parent.classic);
    m_rejected->setEnabled(!channel->parent.classic && !channel->table.name.isEmpty());
}

void ErrorLogView::load(Log log)
{
    m_log->setPlainText("Asking the warehouse…");
    m_loading.start(
        [log, channel = m_channel, connection = m_account.connection()](const std::stop_token& stop) {
            return log == Log::History
                       ? logText(readErrorHistory(*connection, channel->parent.name, channel->name, stop),
                                 "Rows rejected")
                       : logText(readRejectedRows(*connection, channel->table, channel->name, stop), "Row");
        },
        [this](const QString& text) { m_log->setPlainText(text); });
}

} // namespace snowdesk::ui
