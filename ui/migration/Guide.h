#pragma once

#include "ui/migration/MigrationContext.h"

class QButtonGroup;
class QStackedWidget;

namespace snowdesk::ui {

class GateBar;

// The six steps for the selected tables. It shows the one that they are at, until the user picks another.
class Guide : public QWidget {
public:
    explicit Guide(const MigrationContext& context);

    // At least one.
    void present(const QList<migration::TableState>& tables);

private:
    void showStep();

    QList<migration::TableState> m_tables;
    std::pair<QString, migration::Phase> m_followed;
    QLabel* m_title;
    QLabel* m_subtitle;
    QButtonGroup* m_steps;
    QStackedWidget* m_panes;
    GateBar* m_gate;
};

} // namespace snowdesk::ui
