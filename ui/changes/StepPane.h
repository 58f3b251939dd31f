#pragma once

#include "core/plan/Outcome.h"

#include <QWidget>

class QLabel;

namespace snowdesk::ui {

class Banner;
class DiffView;
class SqlEditor;

// One step: why it is there, what it changes, and the exact SQL.
class StepPane : public QWidget {
    Q_OBJECT

public:
    StepPane();

    void showStep(const Step& step, const Outcome& outcome);

private:
    QLabel* m_title;
    QLabel* m_reason;
    Banner* m_drift;
    DiffView* m_diff;
    QWidget* m_diffSection;
    SqlEditor* m_sql;
};

} // namespace snowdesk::ui
