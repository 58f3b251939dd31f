#pragma once

#include "ui/migration/PhasePane.h"

class QSpinBox;

namespace snowdesk::ui {

// The classic channels, and how long each has held still.
class StopPane : public PhasePane {
public:
    explicit StopPane(const MigrationContext& context);

private:
    void refresh() override;

    QSpinBox* m_settle;
    LineTable* m_channels;
    int m_shownSeconds = 0;
};

} // namespace snowdesk::ui
