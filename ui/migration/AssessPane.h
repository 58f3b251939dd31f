#pragma once

#include "ui/migration/PhasePane.h"

class QDoubleSpinBox;
class QLabel;

namespace snowdesk::ui {

class StateView;

// What would change: in the table's data, in the architecture, and in the bill.
class AssessPane : public PhasePane {
public:
    explicit AssessPane(const MigrationContext& context);

private:
    void refresh() override;
    QWidget* createCostForm();
    migration::Costs typedCosts() const;

    LineTable* m_hazards;
    StateView* m_hazardState;
    QList<std::pair<QDoubleSpinBox*, double migration::Costs::*>> m_costFields;
    QLabel* m_estimate;
    std::optional<migration::Costs> m_shownCosts;
};

} // namespace snowdesk::ui
