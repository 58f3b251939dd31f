#include "ui/changes/HistoryView.h"

#include "ui/changes/StepList.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

#include <QButtonGroup>
#include <QHideEvent>
#include <QSplitter>

namespace snowdesk::ui {
namespace {

RowModel<PushSummary>* createPushModel(QObject* parent)
{
    const auto number = [](const PushSummary& push) { return QString::number(push.id); };
    return new RowModel<PushSummary>(
        number,
        {{"No.", 5, [number](const PushSummary& push) { return Cell::muted(number(push)); }},
         {"When", 18,
          [](const PushSummary& push) { return Cell{push.startedAt.toString("d MMM yyyy, HH:mm")}; }},
         {"Who", 0,
          [](const PushSummary& push) { return Cell{push.identity.user + " as " + push.identity.role}; }},
         {"Where", 0,
          [](const PushSummary& push) { return Cell{push.connection + " (" + push.identity.account + ')'}; }},
         {"Result", 0,
          [](const PushSummary& push) {
              return Cell::status(push.description(), push.complete ? Tone::Success : Tone::Danger);
          }}},
        parent);
}

} // namespace

HistoryView::HistoryView(Document& document)
    : m_document(document), m_model(createPushModel(this)),
      m_table(new TableView("pushTable", "Pushes", m_model)), m_kinds(new QButtonGroup(this)),
      m_undo(button("reviewUndo", "Review an undo of this push", "arrow-counterclockwise")),
      m_steps(new StepList("pushedStep"))
{
    m_state = new StateView("historyState", splitter("historyPanes", m_table, m_steps, 30, Qt::Vertical));
    QBoxLayout* kinds = chipRow(m_kinds, "history", {"Pushes", "Runs"});
    setLayout(column({padded(row({{kinds, 1}, m_undo}), pageMargin, gap), rule(), {m_state, 1}}, 0));
    connect(m_kinds, &QButtonGroup::idClicked, this, &HistoryView::relist);
    connect(m_table, &TableView::updated, this, &HistoryView::showSelection);
    connect(&document.changes, &PendingChanges::pushed, this, &HistoryView::relist);
    connect(&document.project, &ProjectDocument::opened, this, &HistoryView::relist);
    connect(m_undo, &QPushButton::clicked, this,
            [this] { emit undoRequested(m_model->at(m_table->selectedRow()).id); });
}

void HistoryView::showEvent(QShowEvent* /*event*/)
{
    relist();
}

// A push can have 100,000 steps.
void HistoryView::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous()) {
        m_listing.cancel();
        m_loading.cancel();
        m_steps->showPlan(nullptr);
    }
}

void HistoryView::relist()
{
    if (!isVisible()) {
        return;
    }
    const bool runs = m_kinds->checkedId() == 1;
    m_undo->setVisible(!runs);
    m_undo->setEnabled(false);
    const auto read = [root = m_document.project.current()->root,
                       runs](const std::stop_token&) -> Result<QList<PushSummary>> {
        TRY_LET(history, History::open(root));
        TRY_LET(all, history.list());
        all.removeIf([&](const PushSummary& push) { return push.isRun != runs; });
        return all;
    };
    m_listing.start(read, [this, runs](const Result<QList<PushSummary>>& pushes) {
        const qint64 newest = m_model->allRows().value(0).id;
        m_model->setRows(pushes.value_or(QList<PushSummary>()));
        if (m_model->allRows().value(0).id != newest) {
            m_table->selectRow(0);
        }
        if (!pushes) {
            m_state->showFailed("History cannot be read", pushes.error());
        } else if (pushes->isEmpty()) {
            m_state->showEmpty("clock-history", runs ? "No runs yet" : "No pushes yet",
                               runs ? "Each run, pause and resume from this machine is kept here."
                                    : "Each push from this machine is kept here, with what it replaced.");
        } else {
            m_state->showContent();
        }
    });
}

void HistoryView::showSelection()
{
    const int selected = m_table->selectedRow();
    m_undo->setEnabled(selected >= 0);
    if (selected < 0) {
        m_loading.cancel();
        return m_table->selectRow(0);
    }
    const auto read = [root = m_document.project.current()->root,
                       summary = m_model->at(selected)](const std::stop_token&) -> Result<RecordedPush> {
        TRY_LET(history, History::open(root));
        return history.load(summary);
    };
    m_loading.start(read, [this](Result<RecordedPush> push) {
        if (push) {
            m_undo->setEnabled(push->changedDefinitions());
            m_steps->showPlan(std::make_shared<const Plan>(std::move(push->plan)), push->outcomes);
        } else {
            m_state->showFailed("That push cannot be read", push.error(),
                                {"Back", [this] { m_state->showContent(); }});
        }
    });
}

} // namespace snowdesk::ui
