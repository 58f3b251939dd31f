#pragma once

#include "ui/document/ProjectDocument.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class Banner;
class StateView;
class TableView;

// Everything that is wrong with the app, each with its place and any fix.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    explicit FindingsView(ProjectDocument& project);

signals:
    void procedureWanted(const QString& signature);

private:
    void list();
    void showChosen();
    void fixChosen();

    ProjectDocument& m_project;
    RowModel<AppFinding>* m_model;
    TableView* m_table;
    QLabel* m_detail;
    Banner* m_failure;
    QPushButton* m_show;
    QPushButton* m_fix;
    StateView* m_state;
};

} // namespace snowdesk::ui
