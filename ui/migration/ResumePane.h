#pragma once

#include "ui/migration/PhasePane.h"

class QLabel;

namespace snowdesk::ui {

// The new channels, against their hand-over.
class ResumePane : public PhasePane {
public:
    explicit ResumePane(const MigrationContext& context);

private:
    void refresh() override;

    QLabel* m_guide;
    LineTable* m_channels;
};

} // namespace snowdesk::ui
