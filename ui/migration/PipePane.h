#pragma once

#include "ui/migration/PhasePane.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace snowdesk::ui {

class SqlEditor;

// The choice of pipe, and the statements that it calls for.
class PipePane : public PhasePane {
public:
    explicit PipePane(const MigrationContext& context);

private:
    void refresh() override;
    void showChoice();
    void showFields();
    void preview();
    migration::PipeRequest request() const;

    QComboBox* m_kind;
    QLineEdit* m_name;
    QLineEdit* m_role;
    QCheckBox* m_cluster;
    QPushButton* m_save;
    QLabel* m_explanation;
    QLabel* m_unsaved;
    SqlEditor* m_sql;
    std::pair<QStringList, std::optional<migration::PipeChoice>> m_shown;
};

} // namespace snowdesk::ui
