#include "app/sandbox/engine/Tasks.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Grants.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

#include <QUuid>

// A graph stays within one schema, so a task stores the bare names of its root and its predecessors.
namespace snowdesk::sandbox {
namespace {

// With their defaults.
const QMap<QString, QString> serverlessParameters = {{"serverless_task_max_statement_size", "X2Large"},
                                                     {"serverless_task_min_statement_size", "XSMALL"},
                                                     {"user_task_managed_initial_warehouse_size", "Medium"}};
const QStringList serverlessSettings = serverlessParameters.keys() << "target_completion_interval";
const QString taskSettings = "warehouse schedule comment query_tag " + serverlessSettings.join(' ');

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
    if (task["warehouse"].isEmpty()) {
        return;
    }
    context.require(Kind::Warehouse, {task["warehouse"]});
    for (const QString& setting : serverlessSettings) {
        if (!task[setting].isEmpty()) {
            refuse(91857, "42601", setting.toUpper() + " is only allowed for serverless Tasks.");
        }
    }
}

// It is the owner's privileges that count, not those of the role that asks.
void requireRunnable(const Context& context, const Object& task)
{
    const Catalog& catalog = context.account.catalog;
    if (!mayExecuteTasks(catalog, task["owner"])) {
        refuse(91089, "23001", "Cannot execute task, EXECUTE TASK privilege must be granted to owner role");
    }
    if (!task["warehouse"].isEmpty() &&
        !mayUse(catalog, task["owner"], context.require(Kind::Warehouse, {task["warehouse"]}))) {
        refuse(91089, "23001",
               "Cannot execute task, USAGE privilege on the task's warehouse must be granted to owner role");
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
    for (const char* membership : {"TaskGraph", "FinalizedGraph"}) {
        if (!task[membership].isEmpty()) {
            relations[membership] = fullName(task[membership]);
        }
    }
    row["predecessors"] = toBytes(predecessors, 2);
    row["task_relations"] = toBytes(relations);
    return true;
}

Rows createTask(Statement& statement)
{
    const Context& context = statement.context;
    Object task{Kind::Task, statement.newPath(Kind::Task)};
    task.properties = statement.options(taskSettings + " finalize");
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
    if (statement.accept("WHEN")) {
        const qsizetype start = statement.peek().offset;
        do {
            if (!statement.parenthesized()) {
                statement.take();
            }
        } while (!statement.atEnd() && !statement.peek().is("AS"));
        task.properties["condition"] = statement.since(start).toString();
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

// The object itself is not kept. Its members can be altered at any time, and SHOW TASKS shows the staged
// edit.
Rows createTaskGraph(Statement& statement)
{
    const Object graph{Kind::Task, statement.newPath(Kind::Task),
                       statement.options("schedule roots finalizer comment")};
    statement.expectEnd();
    const auto enrol = [&](QStringView name, const QString& membership) {
        statement.catalog.update(relative(statement.context, graph, parsed(sql::parseName(name))),
                                 {{membership, graph.path.last()}});
    };
    const QString roots = graph["roots"];
    enrol(Reader(roots).list().value(0), "TaskGraph");
    if (!graph["finalizer"].isEmpty()) {
        enrol(graph["finalizer"], "FinalizedGraph");
    }
    return Rows::status();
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
    } else if (statement.accept("UNSET")) {
        do {
            const QString setting = statement.identifier().toLower();
            if (!taskSettings.split(' ').contains(setting)) {
                refuseIdentifier(setting.toUpper());
            }
            task.properties.remove(setting);
        } while (statement.accept(','));
    } else {
        statement.expect("SET");
        task.properties.insert(statement.options(taskSettings));
    }
    statement.expectEnd();
    if (!switches || task["root"] != path.last()) {
        requireSuspendedRoot(statement.context, task);
    }
    if (!switches) {
        requireTaskWarehouse(statement.context, task);
    } else if (task["state"] == "started") {
        requireRunnable(statement.context, task);
    }
    statement.catalog.put(task);
    return Rows::status();
}

// Runs this one task at once, in a session of its own.
Rows executeTask(Statement& statement)
{
    const Object task = statement.existing(Kind::Task);
    statement.expectEnd();
    requireRunnable(statement.context, task);
    Session run{.id = now(),
                .role = task["owner"],
                .warehouse = task.properties.value("warehouse", serverlessPool),
                .schema = task.path.first(2)};
    const Context context{
        .account = statement.context.account, .session = run, .depth = statement.context.depth + 1};
    try {
        execute(context, task["definition"]);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): as in Snowflake, only history shows the failure
    }
    return Rows::status();
}

Rows showParameters(Statement& statement)
{
    statement.expect("IN TASK");
    const Object& task = statement.existing(Kind::Task);
    Rows result = Rows::withColumns("key value default level= description= type=STRING");
    for (const auto& [key, fallback] : serverlessParameters.asKeyValueRange()) {
        result.add({{"key", key.toUpper()},
                    {"value", task.properties.value(key, fallback)},
                    {"default", fallback},
                    {"level", task[key].isEmpty() ? "" : "TASK"}});
    }
    return result;
}

} // namespace snowdesk::sandbox
