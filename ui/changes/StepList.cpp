#include "ui/changes/StepList.h"

#include "ui/changes/StepPane.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

#include <QHeaderView>
#include <QSplitter>

namespace snowdesk::ui {

StepList::StepList(const QString& name)
    : m_model(createStepModel(this)), m_table(new TableView(name + "Table", "Steps", m_model)),
      m_pane(new StepPane), m_filter(searchField(name + "Filter", "Filter by object, action or reason")),
      m_groupModel(createGroupModel(this)),
      m_groups(new TableView(name + "Groups", "Groups of steps", m_groupModel))
{
    m_filter->setMaximumWidth(QWIDGETSIZE_MAX);
    m_groups->horizontalHeader()->hide();
    m_groups->hide();
    m_table->useTwoLineRows();
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    QWidget* list =
        panel(column({padded(row({m_filter}), gap, gap), m_groups, rule(), {m_table, 1}}, 0), "surface");
    setLayout(row({splitter(name + "Panes", list, panel(row({m_pane}), "surface"), 45)}));
    connect(m_table, &TableView::updated, this, &StepList::showSelection);
    connect(m_groups, &TableView::updated, this, &StepList::narrow);
    connect(m_filter, &QLineEdit::textChanged, this, [this] {
        narrow();
        regroup();
    });
}

void StepList::showPlan(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes)
{
    const bool hadOutcomes = std::exchange(m_hasOutcomes, !outcomes.isEmpty());
    const bool isNew = std::exchange(m_plan, plan) != plan;
    if (isNew || hadOutcomes || m_hasOutcomes) {
        m_model->setRows(stepRows(plan, outcomes));
    }
    if (isNew) {
        regroup();
    }
}

void StepList::regroup()
{
    const auto count = [plan = m_plan, words = m_words](const std::stop_token&) {
        return plan ? groupSteps(*plan, words) : QList<StepGroup>();
    };
    m_grouping.start(count, [this](const QList<StepGroup>& groups) {
        constexpr int mostInView = 8;
        m_groupModel->setRows(groups);
        m_groups->setFixedHeight(std::min(int(groups.size()), mostInView) * rowHeight() +
                                 2 * m_groups->frameWidth());
        m_groups->setVisible(groups.size() > 2); // the whole and its only part are no choice
    });
}

void StepList::narrow()
{
    const int chosen = m_groups->selectedRow();
    if (chosen < 0 && m_groupModel->rowCount() > 0) {
        return m_groups->selectRow(0);
    }
    const StepGroup group = chosen < 0 ? StepGroup() : m_groupModel->at(chosen);
    const QStringList words = m_filter->text().split(' ', Qt::SkipEmptyParts);
    if (group.key() != m_group.key() || words != m_words) {
        std::tie(m_group, m_words) = std::tie(group, words);
        m_model->setFilter([group, words](const StepRow& row) {
            return group.holds(*row.step) && stepMatches(*row.step, words);
        });
    }
}

void StepList::showAll()
{
    m_filter->clear();
    m_groups->selectRow(0);
}

Plan StepList::shownPart() const
{
    QList<qsizetype> chosen;
    for (int index = 0; index < m_model->rowCount(); ++index) {
        if (const StepRow& shown = m_model->at(index); shown.plan == m_plan) {
            chosen.append(shown.step - m_plan->steps.constData());
        }
    }
    return m_plan ? m_plan->subset(chosen) : Plan();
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
    m_pane->setVisible(m_model->rowCount() > 0);
    emit selectionChanged();
}

} // namespace snowdesk::ui
