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

// What could not be read, the mistakes in the rest, and what in snowflake.yml affects a deploy.
AppFindings problemsOf(const Project& project);

// Shortens in the middle each name that is too long for a wrapped line.
QString withShortNames(QString text);

// Everything that is wrong with the app, each with its place and any fix.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    explicit FindingsView(ProjectDocument& project);

signals:
    void procedureWanted(const QString& signature);
    void sourceWanted(const snowdesk::Place& place);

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
    QPushButton* m_open;
    QPushButton* m_fix;
    StateView* m_state;
};

} // namespace snowdesk::ui
