#include "ui/channels/ErrorLogView.h"

#include "core/streaming/ErrorLogs.h"
#include "ui/document/AccountLink.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/WorkBar.h"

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

QString entryText(const LoggedError& error, const QString& detailCaption)
{
    QStringList lines = {error.time + (error.offset.isEmpty() ? QString() : ", offset " + error.offset),
                         error.message};
    if (!error.column.isEmpty()) {
        lines.append("Column: " + error.column);
    }
    if (!error.pipe.isEmpty()) {
        lines.append("Through the pipe " + error.pipe);
    }
    return (lines << detailCaption + ": " + error.detail).join('\n');
}

QString logText(const Result<QList<LoggedError>>& errors, const QString& detailCaption)
{
    if (!errors) {
        return errors.error().text();
    }
    QStringList entries;
    for (const LoggedError& error : *errors) {
        entries.append(entryText(error, detailCaption));
    }
    if (entries.size() == mostLoggedErrors) {
        entries.append(QString("These are the latest %1.").arg(mostLoggedErrors));
    }
    return entries.isEmpty() ? "The account has logged none for this channel. Its logs can run late."
                             : entries.join("\n\n");
}

} // namespace

ErrorLogView::ErrorLogView(const AccountLink& account)
    : m_account(account), m_lastError(named(paragraph(), "lastError")),
      m_history(button("loadErrorHistory", "Error history")),
      m_rejected(button("loadRejectedRows", "Rejected rows")),
      m_log(named(new QPlainTextEdit, "errorLog", "Logged errors")),
      m_work(new WorkBar("errorLogWork", [this] { m_loading.cancel(); }))
{
    m_log->setReadOnly(true);
    m_log->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored); // or the whole pane would scroll
    m_log->setMinimumHeight(3 * rowHeight());
    m_log->setFont(ui::font(Type::Code));
    m_log->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLayout(padded(column({label("Last error", Type::Strong),
                             m_lastError,
                             Space{4},
                             row({m_history, m_rejected, Stretch()}),
                             m_work,
                             {m_log, 1}}),
                     0, gap));
    connect(&account, &AccountLink::stateChanged, this, &ErrorLogView::forget);
    connect(m_history, &QPushButton::clicked, this, [this] { load(Log::History); });
    connect(m_rejected, &QPushButton::clicked, this, [this] { load(Log::RejectedRows); });
}

void ErrorLogView::forget()
{
    m_loading.cancel();
    m_work->end();
    m_log->clear();
}

void ErrorLogView::showChannel(const ChannelRow& channel)
{
    if (!m_channel || m_channel->key != channel->key) {
        forget();
        m_log->setPlaceholderText(
            channel->parent.classic
                ? "The classic SDK tells only its writer of a bad row. Read the writer's log."
                : "Loading either of these wakes a warehouse.");
    }
    m_channel = channel;
    setAbridged(m_lastError, lastErrorText(channel->status), longestPaneWord);
    m_history->setEnabled(!channel->parent.classic);
    m_rejected->setEnabled(!channel->parent.classic && !channel->table.name.isEmpty());
}

void ErrorLogView::load(Log log)
{
    m_log->clear();
    m_work->begin("Asking the warehouse…");
    m_loading.start(
        [log, channel = m_channel, connection = m_account.connection()](const std::stop_token& stop) {
            return log == Log::History
                       ? logText(readErrorHistory(*connection, channel->parent.name, channel->name, stop),
                                 "Rows rejected")
                       : logText(readRejectedRows(*connection, channel->table, channel->parent.name,
                                                  channel->name, stop),
                                 "Row");
        },
        [this](const QString& text) {
            m_work->end();
            m_log->setPlainText(text);
        });
}

} // namespace snowdesk::ui
