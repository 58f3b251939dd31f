#include "core/warehouse/assignment/ScheduledPlan.h"

#include "core/base/Parallel.h"
#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/Assignment.h"
#include "core/warehouse/assignment/OwnerChecks.h"
#include "core/warehouse/assignment/WarehousePlan.h"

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

CatalogObject inAccount(CatalogObject object, const Environment& environment)
{
    object.name = environment.object(object.name);
    return object;
}

// An assigned task or dynamic table, in the project's names.
struct Scheduled {
    const CatalogObject* object;
    const CatalogObject* root; // itself, outside a graph
    QString warehouse;         // the account's name for the assigned one, in SQL form

    bool isInPlace() const { return warehouse == sql::quoteName(object->warehouse); }
    bool isServerless() const { return object->type == ObjectType::Task && object->warehouse.isEmpty(); }
};

QList<Scheduled> scheduledIn(const ProjectFile& project, const Environment& environment, const Catalog& live)
{
    TasksByName tasks;
    for (const CatalogObject& object : live.objects) {
        if (object.type == ObjectType::Task) {
            tasks.insert(object.name.sql(), &object);
        }
    }
    QList<Scheduled> found;
    for (const CatalogObject& object : live.objects) {
        const bool scheduled = object.type == ObjectType::Task || object.type == ObjectType::DynamicTable;
        const QString warehouse =
            scheduled ? environment.warehouse(warehouseOf(project, object).value) : QString();
        if (!warehouse.isEmpty()) {
            found.append({&object, &rootOf(object, tasks), warehouse});
        }
    }
    return found;
}

Diagnostic obstacle(const QString& code, const CatalogObject& object, const QString& message,
                    const QString& hint)
{
    return {code, Severity::Error, message, hint, {}, object.fullName()};
}

// SHOW TASKS gives a member's staged warehouse, so it does not tell where the member runs.
Diagnostic graphMember(const Scheduled& task)
{
    Diagnostic finding =
        obstacle("task-graph-object", *task.object,
                 QString("%1 belongs to the task graph object %2, where a change only takes effect with the "
                         "graph's COMMIT.")
                     .arg(task.object->fullName(), task.root->taskGraph),
                 "That would release other people's staged changes too, so alter and commit it yourself.");
    if (task.isInPlace()) {
        finding.severity = Severity::Note;
        finding.hint =
            "It is set to " + task.warehouse + ". SHOW COMMITTED TASKS tells whether it runs there.";
    }
    return finding;
}

class MovePlanner {
public:
    MovePlanner(const Environment& environment, const Catalog& live, const MoveDetails& details,
                const Origin& origin)
        : m_environment(environment), m_warehouses(live.warehouses), m_details(details), m_origin(origin)
    {
    }

    Plan plan(const QList<Scheduled>& assigned)
    {
        WarehouseCheck check(m_warehouses);
        for (const Scheduled& scheduled : assigned) {
            if (check.admits(scheduled.warehouse, scheduled.object->fullName())) {
                consider(scheduled);
            }
        }
        for (const StartedGraph& graph : std::as_const(m_started)) {
            if (const auto problem =
                    ownerCannotResume(*graph.root, graph.movesRoot, m_warehouses, m_details.grants)) {
                m_plan.diagnostics.append(*problem);
            } else {
                addWhileSuspended(m_plan, inAccount(*graph.root, m_environment), graph.moves);
            }
        }
        m_plan.diagnostics += check.diagnostics();
        return std::move(m_plan);
    }

private:
    struct StartedGraph {
        const CatalogObject* root = nullptr;
        bool movesRoot = false;
        QList<Step> moves;
    };

    void consider(const Scheduled& scheduled)
    {
        if (!scheduled.root->taskGraph.isEmpty()) {
            m_plan.diagnostics.append(graphMember(scheduled));
        } else if (scheduled.isInPlace()) {
            m_plan.unchanged.append(m_environment.object(scheduled.object->name).sql());
        } else if (const auto problem = reasonNotToMove(scheduled)) {
            m_plan.diagnostics.append(*problem);
        } else if (scheduled.root->started) {
            StartedGraph& graph = m_started[scheduled.root->name.sql()];
            graph.root = scheduled.root;
            graph.movesRoot = graph.movesRoot || scheduled.object == scheduled.root;
            graph.moves.append(stepFor(scheduled));
        } else {
            m_plan.add(stepFor(scheduled));
        }
    }

    std::optional<ServerlessSettings> settingsOf(const Scheduled& scheduled) const
    {
        return scheduled.isServerless()
                   ? m_details.serverless.value(m_environment.object(scheduled.object->name).sql())
                   : ServerlessSettings();
    }

    Step stepFor(const Scheduled& scheduled) const
    {
        // OPERATE is enough to move a dynamic table, but only its owner can set its comment.
        const bool marks = scheduled.object->type == ObjectType::Task ||
                           m_details.grants.inherits(m_details.role, scheduled.object->owner);
        Step step = moving(inAccount(*scheduled.object, m_environment), scheduled.warehouse,
                           settingsOf(scheduled).value_or(ServerlessSettings()),
                           marks ? std::optional(m_origin) : std::nullopt);
        step.drift = m_details.drift.value(step.object);
        if (!m_details.grants.mayUse(scheduled.object->owner, storedName(scheduled.warehouse)).has_value()) {
            step.reason += " Whether its owner has USAGE on " + scheduled.warehouse +
                           " is unknown: that takes a role that can read the owner's grants.";
        }
        return step;
    }

    std::optional<Diagnostic> reasonNotToMove(const Scheduled& scheduled) const
    {
        const CatalogObject& object = *scheduled.object;
        // Every dynamic table has one, which SHOW hides from a role that could not change it.
        if (object.type == ObjectType::DynamicTable && object.warehouse.isEmpty()) {
            return obstacle("hidden-warehouse", object,
                            "The role cannot see the warehouse of " + object.fullName() +
                                ", so it cannot change it.",
                            "Use a role with OPERATE on the dynamic table.");
        }
        if (!settingsOf(scheduled)) {
            return obstacle("hidden-parameters", object,
                            "The role cannot read the parameters of the serverless task " +
                                object.fullName() + ", so a move could not be undone.",
                            "Use the role that owns it.");
        }
        return ownerCannotUse(object, storedName(scheduled.warehouse), m_details.grants);
    }

    const Environment& m_environment;
    const QList<Warehouse>& m_warehouses;
    const MoveDetails& m_details;
    const Origin& m_origin;
    QMap<QString, StartedGraph> m_started;
    Plan m_plan;
};

} // namespace

Status MoveDetails::read(const ProjectFile& project, const Environment& environment, const Catalog& live,
                         Connection& connection, const std::stop_token& stop)
{
    role = connection.identity().role;
    QStringList owners;
    QList<CatalogObject> tasks;
    for (const Scheduled& scheduled : scheduledIn(project, environment, live)) {
        if (scheduled.isInPlace() || !scheduled.root->taskGraph.isEmpty()) {
            continue;
        }
        owners += {scheduled.object->owner, scheduled.root->owner,
                   scheduled.object->type == ObjectType::Task ? QString() : role};
        if (scheduled.isServerless()) {
            tasks.append(inAccount(*scheduled.object, environment));
        }
    }
    return readMissing(owners, tasks, connection, stop);
}

Status MoveDetails::readAhead(const Environment& environment, const Catalog& live, Connection& connection,
                              const std::stop_token& stop)
{
    constexpr qsizetype mostTasks = 100;
    QStringList owners;
    QList<CatalogObject> tasks;
    for (const CatalogObject& object : live.objects) {
        owners +=
            {object.owner, object.type == ObjectType::DynamicTable ? connection.identity().role : QString()};
        if (Scheduled{&object}.isServerless() && tasks.size() < mostTasks) {
            tasks.append(inAccount(object, environment));
        }
    }
    return readMissing(owners, tasks, connection, stop);
}

Status MoveDetails::readMissing(const QStringList& owners, QList<CatalogObject> serverlessTasks,
                                Connection& connection, const std::stop_token& stop)
{
    serverlessTasks.removeIf([&](const CatalogObject& task) { return serverless.contains(task.name.sql()); });
    TRY(grants.read(connection, owners, stop));
    TRY_LET(settings, mapParallel(serverlessTasks, connection.width(), [&](const CatalogObject& task) {
                return readServerlessSettings(connection, task, stop);
            }));
    for (qsizetype index = 0; index < serverlessTasks.size(); ++index) {
        serverless.insert(serverlessTasks[index].name.sql(), settings[index]);
    }
    return {};
}

Plan planScheduled(const ProjectFile& project, const Environment& environment, const Catalog& live,
                   const MoveDetails& details, const Origin& origin)
{
    return MovePlanner(environment, live, details, origin).plan(scheduledIn(project, environment, live));
}

} // namespace snowdesk
