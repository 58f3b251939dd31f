#pragma once

#include "ui/changes/StepGroups.h"
#include "ui/changes/StepModel.h"

#include <QWidget>

class QLineEdit;

namespace snowdesk::ui {

class StepPane;
class TableView;

// A plan's steps beside the selected one's diff and SQL. Its parts are named NAME + "Table", "Filter" and
// "Groups".
class StepList : public QWidget {
    Q_OBJECT

public:
    explicit StepList(const QString& name);

    void showPlan(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes = {});
    // The selected steps with what they need.
    Plan selectedPart() const;
    qsizetype selectedCount() const;
    // Likewise, those that the filter and the chosen group leave.
    Plan shownPart() const;
    qsizetype shownCount() const { return m_model->rowCount(); }
    bool narrowed() const { return !m_words.isEmpty() || !m_group.isAll(); }
    void showAll();

signals:
    void selectionChanged();

private:
    void showSelection();
    void regroup();
    void narrow();

    std::shared_ptr<const Plan> m_plan;
    StepModel* m_model;
    TableView* m_table;
    StepPane* m_pane;
    QLineEdit* m_filter;
    RowModel<StepGroup>* m_groupModel;
    TableView* m_groups;
    StepGroup m_group;
    QStringList m_words;
    LatestJob m_grouping{this};
    bool m_hasOutcomes = false;
};

} // namespace snowdesk::ui
