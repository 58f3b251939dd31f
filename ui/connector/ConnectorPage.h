#pragma once

#include "ui/document/Drafts.h"
#include "ui/document/PageDescription.h"

class QButtonGroup;
class QLineEdit;
class QPushButton;
class QTabWidget;
class QTreeView;

namespace snowdesk::ui {

class FindingsView;
class ProcedureModel;
class ProcedurePane;
class StateView;

// Browse a Native App's procedures, override and check them, and operate the installed app.
class ConnectorPage : public Page {
    Q_OBJECT

public:
    static PageDescription describe();
    explicit ConnectorPage(Document& document);

    bool hasUnsavedWork() const override;

    // Shows the procedure with this canonical signature, clearing any filter that hides it.
    void reveal(const QString& signature);

private:
    void showProject();
    void showFindings();
    void regenerate();
    void offerBuild();
    void editSource(const Place& place);
    void relist();
    void restoreSelection();

    ProjectDocument& m_project;
    Drafts m_sourceDrafts{m_project, "sources"}; // by path
    QLineEdit* m_search;
    QButtonGroup* m_states;
    QPushButton* m_components;
    QPushButton* m_regenerate;
    QPushButton* m_build;
    Banner* m_report;
    Banner* m_problems;
    Banner* m_catalogNotice;
    ProcedureModel* m_model;
    QTreeView* m_tree;
    StateView* m_list;
    ProcedurePane* m_pane;
    StateView* m_body = nullptr;
    FindingsView* m_findings;
    QTabWidget* m_tabs;
};

} // namespace snowdesk::ui
