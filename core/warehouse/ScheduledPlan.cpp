#include "core/warehouse/ScheduledPlan.h"

#include "core/sql/Literals.h"
#include "core/warehouse/Assignment.h"
#include "core/warehouse/WarehousePlan.h"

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
    // A backslash would escape what follows it in the pattern.
    return {"SHOW " + typeName(object.type).toUpper() + "S LIKE " +
                sql::quoteString(QString(object.name.name).replace('\\', '_')) + " IN SCHEMA " +
                object.name.schemaSql(),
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
            .reason = QString("Moves the %1 from %2 to %3. Its owner needs USAGE on that.")
                          .arg(typeName(object.type), current, warehouse),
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
                  .undoSql = "ALTER TASK " + root + " RESUME",
                  .before = state.definition({"started"}),
                  .after = state.definition({"suspended"}),
                  .probe = state});
    Step resume{.object = root,
                .action = Action::Resume,
                .reason = "It was started before this push. Resuming restarts its schedule's interval.",
                .sql = "ALTER TASK " + root + " RESUME",
                .undoSql = "ALTER TASK " + root + " SUSPEND",
                .before = state.definition({"suspended"}),
                .after = state.definition({"started"}),
                .cleansUpAfter = suspend,
                .probe = state};
    for (Step& alter : alters) {
        alter.needs = {suspend};
        resume.needs.append(plan.add(alter));
    }
    plan.add(resume);
}

CatalogObject inAccount(CatalogObject object, const Environment& environment)
{
    object.name = environment.object(object.name);
    return object;
}

} // namespace

Plan planScheduled(const ProjectFile& project, const Environment& environment, const Catalog& live)
{
    TasksByName tasks;
    for (const CatalogObject& object : live.objects) {
        if (object.type == ObjectType::Task) {
            tasks.insert(object.name.sql(), &object);
        }
    }

    Plan plan;
    WarehouseCheck check(live.warehouses);
    QMap<QString, QList<Step>> byStartedRoot;
    for (const CatalogObject& object : live.objects) {
        const bool scheduled = object.type == ObjectType::Task || object.type == ObjectType::DynamicTable;
        const QString warehouse =
            scheduled ? environment.warehouse(warehouseOf(project, object).value) : QString();
        if (warehouse.isEmpty() || !check.admits(warehouse, object.fullName())) {
            continue;
        }
        const CatalogObject& root = rootOf(object, tasks);
        if (warehouse == sql::quoteName(object.warehouse)) {
            plan.unchanged.append(environment.object(object.name).sql());
        } else if (object.type == ObjectType::DynamicTable && object.warehouse.isEmpty()) {
            // Every dynamic table has one, which SHOW hides from a role that could not change it.
            plan.diagnostics.append(
                {"hidden-warehouse",
                 Severity::Error,
                 "The role cannot see the warehouse of " + object.fullName() + ", so it cannot change it.",
                 "Use a role with OPERATE on the dynamic table.",
                 {},
                 object.fullName()});
        } else if (root.started) {
            byStartedRoot[root.name.sql()].append(altering(inAccount(object, environment), warehouse));
        } else {
            plan.add(altering(inAccount(object, environment), warehouse));
        }
    }
    for (const auto& [root, alters] : byStartedRoot.asKeyValueRange()) {
        addWhileSuspended(plan, inAccount(*tasks.value(root), environment), alters);
    }
    plan.diagnostics += check.diagnostics();
    return plan;
}

} // namespace snowdesk
