#include "app/sandbox/engine/Tasks.h"

#include "app/sandbox/engine/Commands.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

#include <QUuid>

// A graph stays within one schema, so a task stores the bare names of its root and its predecessors.
namespace snowdesk::sandbox {
namespace {

Path sibling(const Object& task, const QString& name)
{
    return task.path.first(2) << name;
}

void requireSuspendedRoot(const Context& context, const Object& task)
{
    const Object* root = context.find(Kind::Task, sibling(task, task["root"]));
    if (root && (*root)["state"] == "started") {
        refuse(91421, "22000",
               QString("Unable to update graph with root task %1 since that root task is not suspended.")
                   .arg(sql::quoteName(root->path)));
    }
}

void requireTaskWarehouse(const Context& context, const Object& task)
{
    if (!task["warehouse"].isEmpty()) {
        context.require(Kind::Warehouse, {task["warehouse"]});
    }
}

const Object& relative(const Context& context, const Object& task, const QStringList& name)
{
    const Path path = task.path.first(std::max(3 - name.size(), qsizetype(0))) + name;
    if (path != sibling(task, path.last())) {
        refuse(91413, "22000", "Cannot have a predecessor or a finalizer from a different schema.");
    }
    return context.require(Kind::Task, path);
}

} // namespace

bool completeTask(const Context& context, const Object& task, Properties& row)
{
    const bool quoted = context.account.variants.is("predecessors", "quoted");
    const auto fullName = [&](const QString& name) {
        Path path = sibling(task, name);
        return quoted ? '"' + path.replaceInStrings("\"", "\"\"").join("\".\"") + '"' : sql::quoteName(path);
    };
    Json predecessors = Json::array();
    for (const QString& name : task["after"].split(QChar(), Qt::SkipEmptyParts)) {
        predecessors.push_back(fullName(name));
    }
    Json relations = {{"Predecessors", predecessors}};
    if (!task["finalize"].isEmpty()) {
        relations["FinalizedRootTask"] = fullName(task["root"]);
    }
    if (!task["finalizer"].isEmpty()) {
        relations["FinalizerTask"] = fullName(task["finalizer"]);
    }
    row["predecessors"] = toBytes(predecessors, 2);
    row["task_relations"] = toBytes(relations);
    return true;
}

Rows createTask(Statement& statement)
{
    const Context& context = statement.context;
    Object task{Kind::Task, statement.newPath(Kind::Task)};
    task.properties = statement.options(
        "warehouse schedule finalize comment user_task_managed_initial_warehouse_size query_tag");
    task.properties.insert({{"root", task.path.last()},
                            {"state", "suspended"},
                            {"id", QUuid::createUuid().toString(QUuid::WithoutBraces)}});
    for (bool more = statement.accept("AFTER"); more; more = statement.accept(',')) {
        const Object& predecessor = relative(context, task, statement.dottedName());
        task.properties["root"] = predecessor["root"];
        task.properties["after"] += predecessor.path.last() + QChar();
    }
    const Object* finalized = task["finalize"].isEmpty()
                                  ? nullptr
                                  : &relative(context, task, parsed(sql::parseName(task["finalize"])));
    if (finalized) {
        task.properties["root"] = finalized->path.last();
    }
    statement.expect("AS");
    task.properties["definition"] = statement.takeRest();
    requireTaskWarehouse(context, task);
    if (task["root"] != task.path.last()) {
        requireSuspendedRoot(context, task);
    }
    Rows result = statement.created(task);
    if (finalized) {
        statement.catalog.update(*finalized, {{"finalizer", task.path.last()}});
    }
    return result;
}

Rows alterTask(Statement& statement)
{
    const bool optional = statement.accept("IF EXISTS");
    const Path path = statement.path(Kind::Task);
    if (optional && !statement.context.find(Kind::Task, path)) {
        statement.takeRest();
        return Rows::status();
    }
    Object task = statement.context.require(Kind::Task, path);
    statement.context.requireOwned(task);
    const bool switches = statement.peek().is("SUSPEND") || statement.peek().is("RESUME");
    if (statement.accept("SUSPEND")) {
        task.properties.insert({{"state", "suspended"},
                                {"last_suspended_on", QString::number(now())},
                                {"last_suspended_reason", "USER_SUSPENDED"}});
    } else if (statement.accept("RESUME")) {
        task.properties["state"] = "started";
    } else if (statement.accept("UNSET WAREHOUSE")) {
        task.properties.remove("warehouse");
    } else {
        statement.expect("SET");
        task.properties.insert(statement.options("warehouse schedule comment query_tag"));
    }
    statement.expectEnd();
    if (!switches || task["root"] != path.last()) {
        requireSuspendedRoot(statement.context, task);
    }
    if (!switches || task["state"] == "started") {
        requireTaskWarehouse(statement.context, task);
    }
    statement.catalog.put(task);
    return Rows::status();
}

} // namespace snowdesk::sandbox
