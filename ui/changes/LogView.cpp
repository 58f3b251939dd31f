#include "ui/changes/LogView.h"

#include "core/base/Text.h"
#include "ui/document/AccountStates.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/TableView.h"

#include <QSplitter>

namespace snowdesk::ui {
namespace {

using LogModel = RowModel<LoggedStatement>;

QString withError(const LoggedStatement& entry)
{
    const auto comment = [](const QString& text) { return "-- " + text.trimmed().replace('\n', "\n-- "); };
    return (entry.error.isEmpty() ? "" : comment(entry.error) + '\n') + entry.sql +
           (entry.trace.isEmpty() ? "" : "\n\n" + comment("The driver's trace:\n" + entry.trace));
}

Cell statementCell(const LoggedStatement& entry)
{
    return {.text = entry.sql.left(300).simplified(),
            .pill = entry.error.isEmpty() ? "" : "failed",
            .pillTone = Tone::Danger,
            .type = Type::Code,
            .toolTip = entry.error};
}

LogModel* createLogModel(QObject* parent)
{
    return new LogModel(
        [](const LoggedStatement& entry) { return QString::number(entry.number); },
        {{"Sent", 11,
          [](const LoggedStatement& entry) {
              return Cell::muted(entry.sentAt.toLocalTime().toString("HH:mm:ss.zzz"));
          },
          LogModel::by(&LoggedStatement::number)},
         {"Statement", 0, statementCell},
         {"Took", 9,
          [](const LoggedStatement& entry) { return Cell::muted(grouped(entry.milliseconds) + " ms"); },
          LogModel::by(&LoggedStatement::milliseconds), true}},
        parent);
}

} // namespace

LogView::LogView(AccountLink& account) : m_account(account), m_model(createLogModel(this))
{
    auto* table = new TableView("logTable", "Statements sent", m_model);
    auto* text = new SqlEditor("loggedSql", "The selected statement");
    text->setPlaceholderText("Select a statement to see all of it.");
    m_state = new StateView(
        "logState", splitter("logPanes", table, panel(padded(row({text})), "surface"), 65, Qt::Vertical));
    setLayout(row({m_state}));

    m_refresh.callOnTimeout(this, &LogView::relist);
    connect(&account, &AccountLink::stateChanged, this, [this] { m_listedTotal = -1; });
    connect(table, &TableView::updated, this, [this, table, text] {
        const LoggedStatement entry =
            table->selectedRow() < 0 ? LoggedStatement() : m_model->at(table->selectedRow());
        text->setCode(withError(entry));
    });
}

void LogView::showEvent(QShowEvent* /*event*/)
{
    m_refresh.start(500);
    relist();
}

void LogView::hideEvent(QHideEvent* /*event*/)
{
    m_refresh.stop();
}

void LogView::relist()
{
    if (showUnlessConnected(*m_state, m_account, "see the statements sent to it")) {
        return;
    }
    const StatementLog& log = m_account.connection()->log();
    if (const qint64 total = log.total(); std::exchange(m_listedTotal, total) != total) {
        m_model->setRows(log.entries());
    }
    m_state->showContent();
}

} // namespace snowdesk::ui
