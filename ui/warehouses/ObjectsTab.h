#pragma once

#include "ui/warehouses/ObjectModel.h"
#include "ui/warehouses/Routing.h"

#include <QWidget>

class QLineEdit;

namespace snowdesk::ui {

class AssignmentPane;
class Banner;
class ObjectTable;
class StateView;
class WarehouseStrip;

// The warehouses, the objects under them, and the selected objects' settings beside those.
class ObjectsTab : public QWidget {
    Q_OBJECT

public:
    // `search` filters it, and `report` tells how imports and exports went.
    ObjectsTab(Routing& routing, QLineEdit* search, Banner* report);

    AssignmentPane* pane() const { return m_pane; }
    void reveal(const QString& fullName);
    void importFile(const QString& path);
    void exportFile(const QString& path);

private:
    void reportImport(const QString& name, const Status& status, const Diagnostics& findings);
    void showListing();
    void showState();
    void showSelection();

    Routing& m_routing;
    QLineEdit* m_search;
    Banner* m_report;
    QStringList m_selected;
    QString m_toReveal;
    WarehouseStrip* m_strip;
    ObjectModel* m_model;
    ObjectTable* m_table;
    StateView* m_list;
    AssignmentPane* m_pane;
    StateView* m_detail;
    StateView* m_body;
};

} // namespace snowdesk::ui
