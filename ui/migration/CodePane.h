#pragma once

#include "core/migration/Scanner.h"
#include "ui/migration/PhasePane.h"

class QLabel;

namespace snowdesk::ui {

class CodeView;
class StateView;
class WorkBar;

// Uses of the classic SDK in the writer's source, and starters for the new one.
class CodePane : public PhasePane {
public:
    explicit CodePane(const MigrationContext& context);

private:
    void refresh() override;
    void scan(const QString& folder);
    void showScan(const Result<migration::Scan>& scan);
    void showNoScan();
    void saveStarters(const QString& folder);

    QLabel* m_guide;
    QPushButton* m_scanAgain;
    QPushButton* m_saveStarters;
    LineTable* m_findings;
    StateView* m_findingState;
    CodeView* m_java;
    CodeView* m_python;
    WorkBar* m_work;
    QString m_folder; // of the last scan
    std::optional<migration::TableProgress> m_startersFor;
    LatestJob m_scanning{this};
};

} // namespace snowdesk::ui
