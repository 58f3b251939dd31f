#include "core/warehouse/ScheduledPlan.h"

#include "core/sql/Literals.h"
#include "core/warehouse/Assignment.h"
#include "core/warehouse/LoadPlan.h"

namespace snowdesk {
namespace {

using TasksByName = QHash<QString, const CatalogObject*>;

const CatalogObject& rootOf(const CatalogObject& task, const TasksByName& tasks)
{
    // A graph has one root, so any line of predecessors leads to it.
    const CatalogObject* current = &task;
    for (qsizetype steps = 0; steps < tasks.size() && tasks.contains(current->predecessors.value(0));
         ++steps) {
        current = tasks.value(current->predecessors.first());
    }
    return *current;
}

Probe columnProbe(const CatalogObject& object, const QString& column)
{
    return {"SHOW " + typeName(object.type).toUpper() + "S LIKE " + sql::quoteString(object.name.name) +
                " IN SCHEMA " + object.name.schemaSql(),
            object.name.name,
            {column}};
}

Step altering(const CatalogObject& object, const QString& warehouse)
{
    const QString alter = "ALTER " + typeName(object.type).toUpper() + ' ' + object.name.sql();
    const Probe probe = columnProbe(object, "warehouse");
    const bool serverless = object.warehouse.isEmpty();
    const QString current = serverless ? "Snowflake's serverless compute" : sql::quoteName(object.warehouse);
    return {.object = object.name.sql(),
            .action = Action::Alter,
            .risk = Risk::Caution,
            .reason = QString("Moves the %1 from %2 to %3.").arg(typeName(object.type), current, warehouse),
            .sql = alter + " SET WAREHOUSE = " + warehouse,
            .undoSql = alter + (serverless ? " UNSET WAREHOUSE" : " SET WAREHOUSE = " + current),
            .before = probe.definition({object.warehouse}),
            .after = probe.definition(sql::parseName(warehouse).value()),
            .probe = probe};
}

void addWhileSuspended(Plan& plan, const CatalogObject& task, QList<Step> alters)
{
    const QString root = task.name.sql();
    const Probe state = columnProbe(task, "state");
    const qsizetype suspend =
        plan.add({.object = root,
                  .action = Action::Suspend,
                  .risk = Risk::Caution,
                  .reason = "A task can change only while the root of its graph is suspended.",
                  .sql = "ALTER TASK " + root + " SUSPEND",
                  .before = state.definition({"started"}),
                  .after = state.definition({"suspended"}),
                  .probe = state});
    Step resume{.object = root,
                .action = Action::Resume,
                .reason = "It was started before this push. Resuming restarts its schedule's interval.",
                .sql = "ALTER TASK " + root + " RESUME",
                .before = state.definition({"suspended"}),
                .after = state.definition({"started"}),
                .cleansUpAfter = suspend,
                .probe = state};
    for (Step& alter : alters) {
        alter.needs = {suspend};
        resume.needs.append(plan.add(std::move(alter)));
    }
    plan.add(std::move(resume));
}

} // namespace

Plan planScheduled(const ProjectFile& project, const Catalog& live)
{
    TasksByName tasks;
    for (const CatalogObject& object : live.objects) {
        if (object.type == ObjectType::Task) {
            tasks.insert(object.name.sql(), &object);
        }
    }

    Plan plan;
    QMap<QString, QList<Step>> byStartedRoot;
    for (const CatalogObject& object : live.objects) {
        const QString warehouse = object.type == ObjectType::Table
                                      ? QString()
                                      : assignmentOf(project, object.name, object.type).warehouse;
        if (warehouse.isEmpty()) {
            continue;
        }
        const CatalogObject& root = rootOf(object, tasks);
        if (warehouse == sql::quoteName(object.warehouse)) {
            plan.unchanged.append(object.name.sql());
        } else if (const auto missing = missingWarehouse(warehouse, object.name.sql(), live.warehouses)) {
            plan.diagnostics.append(*missing);
        } else if (root.started) {
            byStartedRoot[root.name.sql()].append(altering(object, warehouse));
        } else {
            plan.add(altering(object, warehouse));
        }
    }
    for (const auto& [root, alters] : byStartedRoot.asKeyValueRange()) {
        addWhileSuspended(plan, *tasks.value(root), alters);
    }
    return plan;
}

} // namespace snowdesk
