#pragma once

#include "ui/document/PageDescription.h"
#include "ui/warehouses/Routing.h"

class QLineEdit;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace snowdesk::ui {

class ObjectsTab;
class StateView;
class TemplatesTab;
class WorkBar;

// Assign warehouses to objects, regenerate their procedures, and verify where they ran.
class WarehousesPage : public Page {
    Q_OBJECT

public:
    static PageDescription describe();
    explicit WarehousesPage(Document& document);

    // Selects an object, by its full name as the project has it, as soon as it is listed.
    void reveal(const QString& fullName);
    bool hasUnsavedWork() const override;

private:
    void addTab(const QString& title, QWidget* tab);
    void showTab(QWidget* tab);
    QLayout* createTools();
    void showState();
    void showProblem();
    void showMissing(const WarehouseShare& missing);
    // Without `objects`, all that are out of date.
    void regenerateFiles(const std::optional<QStringList>& objects);

    Routing m_routing;
    QLineEdit* m_search;
    QPushButton* m_regenerate;
    WorkBar* m_work;
    Banner* m_problem;
    Banner* m_report;
    QTabBar* m_tabBar;
    QStackedWidget* m_tabs;
    ObjectsTab* m_objects;
    TemplatesTab* m_templates;
    StateView* m_body = nullptr;
    std::stop_source m_stopRegenerating;
};

} // namespace snowdesk::ui
