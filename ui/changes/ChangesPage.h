#pragma once

#include "ui/changes/StepModel.h"
#include "ui/document/Document.h"
#include "ui/widgets/Page.h"

class QCheckBox;
class QProgressBar;
class QPushButton;

namespace snowdesk::ui {

class StateView;
class StepPane;
class TableView;

// Review the plan, and push it. No other page writes to the account.
class ChangesPage : public Page {
    Q_OBJECT

public:
    explicit ChangesPage(Document& document);

private:
    void showPlan();
    void showState();
    void showControls();
    void showSelection();
    void showReport(const Plan& plan, const Result<QList<Outcome>>& outcomes);

    Document& m_document;
    std::shared_ptr<const Plan> m_shownPlan;
    QCheckBox* m_overwrite;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_refresh;
    QPushButton* m_push;
    Banner* m_problems;
    Banner* m_report;
    StepModel* m_model;
    TableView* m_table;
    StepPane* m_pane;
    StateView* m_body;
};

} // namespace snowdesk::ui
