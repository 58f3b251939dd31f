#pragma once

#include "core/connector/deploy/Operations.h"
#include "ui/document/Document.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QPushButton;

namespace snowdesk::ui {

class StateView;
class StatusPane;
class TableView;

// The account's installed apps and their procedures. It reads the account only while it is on screen.
class InstalledView : public QWidget {
    Q_OBJECT

public:
    explicit InstalledView(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void readApps();
    void readChosenApp();
    void chooseProjectsApp();
    void cancelReading();
    void updateButton();

    Document& m_document;
    RowModel<InstalledApp>* m_apps;
    RowModel<InstalledProcedure>* m_procedures;
    TableView* m_appTable;
    StateView* m_procedureState;
    StatusPane* m_status;
    StateView* m_state;
    QPushButton* m_reload; // cancels while something is being read
    LatestJob m_appJob{this};
    LatestJob m_procedureJob{this};
};

} // namespace snowdesk::ui
