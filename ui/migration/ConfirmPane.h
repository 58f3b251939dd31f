#pragma once

#include "ui/migration/PhasePane.h"

namespace snowdesk::ui {

// The recorded offsets beside the client's own, and the hand-over.
class ConfirmPane : public PhasePane {
public:
    explicit ConfirmPane(const MigrationContext& context);

private:
    void refresh() override;
    void importRecords();
    void pasteRecords();
    void askForNames();
    void exportAs(const QString& suffix);

    QList<QPushButton*> m_editing;
    QList<QPushButton*> m_exporting;
    LineTable* m_channels;
};

} // namespace snowdesk::ui
