#pragma once

#include "core/warehouse/verification/Verification.h"
#include "ui/warehouses/Routing.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class Banner;
class StateView;
class TableView;

// Expected beside observed warehouses, from query history. It contacts the account only when asked.
class VerifyTab : public QWidget {
    Q_OBJECT

public:
    explicit VerifyTab(Routing& routing);

    // Calls the objects' procedures, then verifies them. Asks first when there are several.
    void run(const QStringList& objects);

private:
    void runSteps(const Plan& plan, const QStringList& objects);
    // Without `objects`, all that have a procedure.
    void verify(const std::optional<QStringList>& objects);
    void cancel();
    void forget();
    void showState();

    Routing& m_routing;
    RowModel<RunEvidence>* m_model;
    TableView* m_table;
    StateView* m_state;
    QLabel* m_summary;
    Banner* m_problem;
    QPushButton* m_run;
    QPushButton* m_check;
    bool m_runningLoads = false;
    LatestJob m_reading{this};
};

} // namespace snowdesk::ui
