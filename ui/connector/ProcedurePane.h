#pragma once

#include "ui/connector/BodyDrafts.h"
#include "ui/connector/EditDialog.h"
#include "ui/widgets/Banner.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabWidget;
class QTimer;

namespace snowdesk::ui {

class DiffView;
class FactList;
class FlowView;
class SqlEditor;
class StateView;

// One procedure: what it is, what it calls, and an editor for its SQL body. Typed text is kept for each
// procedure until it is saved or discarded.
class ProcedurePane : public QWidget {
    Q_OBJECT

public:
    explicit ProcedurePane(ProjectDocument& project);

    void showProcedure(const QString& signature);
    const QString& signature() const { return m_signature; }
    bool hasDrafts() const { return m_drafts.any(); }

signals:
    void procedureWanted(const QString& signature);
    void sourceWanted(const snowdesk::Place& place);

private:
    const NativeApp& app() const { return *m_project.current()->app; }
    const AppProcedure* procedure() const;
    void load();
    void showFacts(const AppProcedure& shown);
    void showBody(const AppProcedure& shown);
    Remedy editingWhatReplacesHook();
    void showTabs(const AppProcedure& shown);
    void showFindings();
    void showCheck(const Diagnostics& findings);
    void takeTyping();
    void checkDraft();
    void updateButtons();
    void save();
    void resetToDefault();
    void edit(const QString& title, const AppEdit& make, const QString& success,
              const std::optional<QString>& savedDraft = {});

    ProjectDocument& m_project;
    QString m_signature;
    BodyDrafts m_drafts{m_project};
    bool m_loading = false;

    QLabel* m_name;
    FactList* m_facts;
    Banner* m_banner;
    Banner* m_finding;
    SqlEditor* m_editor;
    StateView* m_body;
    FlowView* m_flow;
    DiffView* m_diff;
    QTabWidget* m_tabs;
    QLabel* m_hint;
    QPushButton* m_handler;
    QPushButton* m_slots;
    QPushButton* m_java;
    QPushButton* m_reset;
    QPushButton* m_discard;
    QPushButton* m_save;
    QTimer* m_checkSoon;
    LatestJob m_check{this};
};

} // namespace snowdesk::ui
