#include "ui/migration/PhasePane.h"

namespace snowdesk::ui {

void PhasePane::present(const QList<migration::TableState>& tables)
{
    m_tables = tables;
    refresh();
}

QStringList PhasePane::namesAtThisStep() const
{
    return namesAt(m_tables, m_phase);
}

void PhasePane::fill(LineTable* table, const MakeLines& make)
{
    const auto work = [tables = m_tables, phase = m_phase, make](const std::stop_token&) {
        QMap<int, QList<Line>> byRank;
        for (const migration::TableState& state : tables) {
            for (Line& line : state.progress.phase >= phase ? make(state) : QList<Line>()) {
                line.key.prepend(state.name + '\n');
                if (tables.size() > 1) {
                    line.cells.first().text.prepend(state.progress.table.name + " › ");
                }
                byRank[line.rank].append(line);
            }
        }
        QList<Line> lines;
        for (const QList<Line>& ranked : byRank) {
            lines += ranked;
        }
        return lines;
    };
    m_filling.start(work, [table](QList<Line> lines) { table->lines().setRows(std::move(lines)); });
}

QStringList namesAt(const QList<migration::TableState>& tables, migration::Phase phase)
{
    QStringList names;
    for (const migration::TableState& table : tables) {
        if (table.progress.phase == phase) {
            names.append(table.name);
        }
    }
    return names;
}

} // namespace snowdesk::ui
