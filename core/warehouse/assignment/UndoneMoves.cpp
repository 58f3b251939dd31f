#include "core/warehouse/assignment/UndoneMoves.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogRows.h"
#include "core/base/Parallel.h"
#include "core/warehouse/assignment/ScheduledSteps.h"

namespace snowdesk {
namespace {

using LiveTasks = QHash<QString, CatalogObject>; // by full name

bool isOfATask(const PlannedStep& step)
{
    if (step.action != Action::Alter && step.action != Action::Suspend && step.action != Action::Resume) {
        return false;
    }
    const std::optional<Probe> probe = step.withText().probe;
    return probe && probe->sql.startsWith("SHOW TASKS");
}

// A graph stays within one schema.
Result<LiveTasks> readTasksIn(const QStringList& schemas, Connection& connection, const std::stop_token& stop)
{
    TRY_LET(pages, mapParallel(schemas, connection.width(), [&](const QString& schema) {
                return unlessMissing(connection.read("SHOW TASKS IN SCHEMA " + schema, stop));
            }));
    LiveTasks tasks;
    for (const std::optional<ResultSet>& page : pages) {
        for (qsizetype row = 0; page && row < page->rows.size(); ++row) {
            const CatalogObject task = objectInRow(ObjectType::Task, *page, row).value();
            tasks.insert(task.name.sql(), task);
        }
    }
    return tasks;
}

QString rootNameOf(QString task, const LiveTasks& tasks)
{
    for (qsizetype steps = 0; steps < tasks.size() && !tasks.value(task).predecessors.isEmpty(); ++steps) {
        task = tasks.value(task).predecessors.first();
    }
    return task;
}

} // namespace

Result<Plan> withStartedRootsSuspended(Plan undo, Connection& connection, const std::stop_token& stop)
{
    QList<qsizetype> others;
    QList<Step> moves;
    QStringList schemas;
    for (qsizetype index = 0; index < undo.steps.size(); ++index) {
        const PlannedStep& step = undo.steps[index];
        if (!isOfATask(step)) {
            others.append(index);
        } else if (step.action == Action::Alter) {
            moves.append(step.withText());
            moves.last().needs.clear();
            schemas.append(step.schema().toString());
        }
    }
    if (moves.isEmpty()) {
        return undo;
    }
    schemas.removeDuplicates();
    TRY_LET(tasks, readTasksIn(schemas, connection, stop));
    undo.steps = undo.subset(others).steps;
    QMap<QString, QList<Step>> byStartedRoot;
    for (const Step& move : std::as_const(moves)) {
        if (const QString root = rootNameOf(move.object, tasks); tasks.value(root).started) {
            byStartedRoot[root].append(move);
        } else {
            undo.add(move);
        }
    }
    for (const auto& [root, inside] : byStartedRoot.asKeyValueRange()) {
        addWhileSuspended(undo, tasks.value(root), inside);
    }
    return undo;
}

} // namespace snowdesk
