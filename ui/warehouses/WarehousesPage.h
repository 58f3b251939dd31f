#pragma once

#include "ui/document/Document.h"
#include "ui/warehouses/ObjectModel.h"
#include "ui/widgets/Page.h"

class QLineEdit;
class QPushButton;

namespace snowdesk::ui {

class AssignmentPane;
class StateView;
class TableView;

// Assign warehouses to objects, and regenerate their load procedures.
class WarehousesPage : public Page {
    Q_OBJECT

public:
    explicit WarehousesPage(Document& document);

private:
    void relist();
    void showState();
    void showSelection();
    void regenerateAll();

    Document& m_document;
    std::shared_ptr<const Catalog> m_listedCatalog;
    QLineEdit* m_search;
    QPushButton* m_regenerate;
    Banner* m_problem;
    Banner* m_report;
    ObjectModel* m_model;
    TableView* m_table;
    StateView* m_list;
    AssignmentPane* m_pane;
    StateView* m_detail;
    StateView* m_body;
    LatestJob m_listing{this};
};

} // namespace snowdesk::ui
