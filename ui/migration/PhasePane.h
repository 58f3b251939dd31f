#pragma once

#include "ui/migration/LineTable.h"
#include "ui/migration/MigrationContext.h"

namespace snowdesk::ui {

// The content of one step, for the selected tables.
class PhasePane : public QWidget {
public:
    void present(const QList<migration::TableState>& tables);

protected:
    using MakeLines = std::function<QList<Line>(const migration::TableState&)>;

    PhasePane(const MigrationContext& context, migration::Phase phase) : m_context(context), m_phase(phase) {}
    virtual void refresh() = 0;

    const MigrationContext& context() const { return m_context; }
    const QList<migration::TableState>& tables() const { return m_tables; }
    QStringList namesAtThisStep() const;

    // Fills `table` off the GUI thread, from the tables that have reached this step. With several, each
    // line's first cell names its table.
    void fill(LineTable* table, const MakeLines& make);

private:
    MigrationContext m_context;
    migration::Phase m_phase;
    QList<migration::TableState> m_tables;
    LatestJob m_filling{this};
};

// The names of the tables that are at a step.
QStringList namesAt(const QList<migration::TableState>& tables, migration::Phase phase);

} // namespace snowdesk::ui
