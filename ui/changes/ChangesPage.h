#pragma once

#include "ui/document/PageDescription.h"
#include "ui/widgets/RowModel.h"

class QCheckBox;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace snowdesk::ui {

class StateView;
class StepList;

// Review the plan and push it; see earlier pushes and every statement sent.
class ChangesPage : public Page {
    Q_OBJECT

public:
    static PageDescription describe();
    explicit ChangesPage(Document& document);

private:
    enum Tab { PendingTab, UnchangedTab, OrphansTab, HistoryTab, LogTab };

    QWidget* createTabs();
    void showPlan();
    void adoptPlan();
    void listUnchanged();
    void showState();
    QString pushLabel(const Connection& connection) const;
    void showControls();
    void showReport(const Plan& plan, const Result<QList<Outcome>>& outcomes);
    void requestPush(const Plan& plan);
    void explainCancel();
    void exportScript();

    Document& m_document;
    std::shared_ptr<const Plan> m_shownPlan;
    QCheckBox* m_overwrite;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_refresh;
    QPushButton* m_export;
    QPushButton* m_pushSelected;
    QPushButton* m_push;
    Banner* m_problems;
    Banner* m_report;
    Banner* m_undoNotice;
    QTabBar* m_tabs;
    QStackedWidget* m_views;
    StepList* m_steps;
    StateView* m_stepsState;
    RowModel<QString>* m_unchanged;
    StateView* m_unchangedState;
    StepList* m_orphans;
    StateView* m_orphansState;
};

} // namespace snowdesk::ui
