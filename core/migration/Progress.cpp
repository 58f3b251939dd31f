#include "core/migration/Progress.h"

#include "core/base/Text.h"

#include <algorithm>

namespace snowdesk::migration {

QString phaseName(Phase phase)
{
    return phaseNames[int(phase)];
}

QString phaseTitle(Phase phase)
{
    const QString name = phaseName(phase);
    return name.first(1).toUpper() + name.sliced(1);
}

sql::ObjectName TableProgress::pipeName() const
{
    const bool custom = pipe && pipe->kind != PipeChoice::Kind::Default;
    return {table.database, table.schema, custom ? pipe->name : table.name + "-STREAMING"};
}

const Event* TableProgress::passage(Phase gate) const
{
    const auto last = std::find_if(log.rbegin(), log.rend(), [gate](const Event& event) {
        return event.phase == gate &&
               (event.kind == Event::Kind::Passed || event.kind == Event::Kind::Forced);
    });
    return phase > gate && last != log.rend() ? &*last : nullptr;
}

QList<Event> TableProgress::alarms() const
{
    const Event* recorded = passage(Phase::Stop);
    QList<Event> raised = recorded ? log.sliced(recorded - log.constData()) : QList<Event>();
    raised.removeIf([](const Event& event) { return event.kind != Event::Kind::Alarm; });
    return raised;
}

double Costs::classic() const
{
    constexpr double creditsPerClientHour = 0.01;
    constexpr double hoursPerMonth = 730;
    return classicClients * hoursPerMonth * creditsPerClientHour + classicCompute;
}

TableProgress& Progress::of(const sql::ObjectName& table)
{
    TableProgress& progress = tables[table.sql()];
    progress.table = table;
    return progress;
}

QString someOf(const QStringList& names)
{
    constexpr qsizetype most = 5;
    return names.mid(0, most).join(", ") +
           (names.size() > most ? " and " + grouped(names.size() - most) + " more" : "");
}

} // namespace snowdesk::migration
