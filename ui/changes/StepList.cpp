#include "ui/changes/StepList.h"

#include "ui/changes/StepPane.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

#include <QSplitter>

namespace snowdesk::ui {

StepList::StepList(const QString& name)
    : m_model(createStepModel(this)), m_table(new TableView(name + "Table", "Steps", m_model)),
      m_pane(new StepPane)
{
    m_table->useTwoLineRows();
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    setLayout(row({splitter(name + "Panes", m_table, panel(row({m_pane}), "surface"), 45)}));
    connect(m_table, &TableView::updated, this, &StepList::showSelection);
}

void StepList::showPlan(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes)
{
    const bool hadOutcomes = std::exchange(m_hasOutcomes, !outcomes.isEmpty());
    if (plan != m_plan || hadOutcomes || m_hasOutcomes) {
        m_plan = plan;
        m_model->setRows(stepRows(plan, outcomes));
    }
}

Plan StepList::selectedPart() const
{
    QList<qsizetype> chosen;
    for (const int selected : m_table->selectedRows()) {
        // A long list is arranged in the background, and may still show the plan before this one.
        if (const StepRow& shown = m_model->at(selected); shown.plan == m_plan) {
            chosen.append(shown.step - m_plan->steps.constData());
        }
    }
    return m_plan ? m_plan->subset(chosen) : Plan();
}

qsizetype StepList::selectedCount() const
{
    return m_table->selectedRows().size();
}

void StepList::showSelection()
{
    if (const int selected = m_table->selectedRow(); selected >= 0) {
        const StepRow& shown = m_model->at(selected);
        m_pane->showStep(shown.step->withText(), {shown.state.value_or(StepState::NotRun), shown.message});
    } else if (m_model->rowCount() > 0) {
        m_table->selectRow(0);
    }
    emit selectionChanged();
}

} // namespace snowdesk::ui
