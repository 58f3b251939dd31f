#pragma once

#include "ui/changes/StepModel.h"

#include <QWidget>

namespace snowdesk::ui {

class StepPane;
class TableView;

// A plan's steps beside the selected one's diff and SQL. Its table is named NAME + "Table".
class StepList : public QWidget {
    Q_OBJECT

public:
    explicit StepList(const QString& name);

    void showPlan(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes = {});
    // The selected steps with what they need.
    Plan selectedPart() const;
    qsizetype selectedCount() const;

signals:
    void selectionChanged();

private:
    void showSelection();

    std::shared_ptr<const Plan> m_plan;
    StepModel* m_model;
    TableView* m_table;
    StepPane* m_pane;
    bool m_hasOutcomes = false;
};

} // namespace snowdesk::ui
