#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/Page.h"

class QButtonGroup;
class QLineEdit;
class QTreeView;

namespace snowdesk::ui {

class ProcedureModel;
class ProcedurePane;
class StateView;

// Browse a Native App's procedures and override them.
class ConnectorPage : public Page {
    Q_OBJECT

public:
    explicit ConnectorPage(Document& document);

    bool hasUnsavedWork() const override;

private:
    void showProject();
    void relist();
    void restoreSelection();

    ProjectDocument& m_project;
    QLineEdit* m_search;
    QButtonGroup* m_states;
    Banner* m_problems;
    Banner* m_catalogNotice;
    ProcedureModel* m_model;
    QTreeView* m_tree;
    StateView* m_list;
    ProcedurePane* m_pane;
    StateView* m_body;
};

} // namespace snowdesk::ui
