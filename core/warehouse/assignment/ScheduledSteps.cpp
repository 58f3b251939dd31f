#include "core/warehouse/assignment/ScheduledSteps.h"

#include "core/account/AccountErrors.h"
#include "core/sql/Literals.h"

namespace snowdesk {
namespace {

Probe columnProbe(const CatalogObject& object, const QStringList& columns)
{
    return {showing(object.type, object.name), object.name.name, columns};
}

struct Change {
    QString sql;
    QString undoSql;
};

QString nested(const QList<Change>& changes, const QString& indent)
{
    const QString first = indent + changes.first().sql + ";\n";
    return changes.size() == 1 ? first
                               : first + QString("%1BEGIN\n%2%1EXCEPTION\n%1    WHEN OTHER THEN\n%1        "
                                                 "%3;\n%1        RAISE;\n%1END;\n")
                                             .arg(indent, nested(changes.sliced(1), indent + "    "),
                                                  changes.first().undoSql);
}

// A warehouse, serverless settings and a comment each take a statement of their own. As one block they are
// one step, which ends with the object on one side or the other.
QString allOrNone(const QList<Change>& changes)
{
    return changes.size() == 1
               ? changes.first().sql
               : "EXECUTE IMMEDIATE " +
                     sql::quoteBody(QString("\nBEGIN\n" + nested(changes, "    ") + "END;\n"));
}

QString assignmentsOf(const ServerlessSettings& settings)
{
    QStringList assignments;
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        assignments.append(name + " = " + sql::quoteString(value));
    }
    return assignments.join(", ");
}

} // namespace

QString showing(ObjectType type, const sql::ObjectName& name)
{
    // A backslash would escape what follows it in the pattern.
    return "SHOW " + typeName(type).toUpper() + "S LIKE " +
           sql::quoteString(QString(name.name).replace('\\', '_')) + " IN SCHEMA " + name.schemaSql();
}

Result<std::optional<ServerlessSettings>>
readServerlessSettings(Connection& connection, const CatalogObject& task, const std::stop_token& stop)
{
    static const QStringList parameters = {"USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE",
                                           "SERVERLESS_TASK_MIN_STATEMENT_SIZE",
                                           "SERVERLESS_TASK_MAX_STATEMENT_SIZE"};
    TRY_LET(shown, unlessRefused(connection.read("SHOW PARAMETERS IN TASK " + task.name.sql(), stop)));
    TRY_LET(listed, unlessRefused(connection.read(showing(task.type, task.name), stop)));
    const auto own = listed ? listed->rowNamed(task.name.name) : std::nullopt;
    if (!shown || !own) {
        return std::nullopt;
    }
    ServerlessSettings settings;
    for (qsizetype row = 0; row < shown->rows.size(); ++row) {
        // A value from the schema or the account is not the task's to give up.
        if (parameters.contains(shown->value(row, u"key")) && shown->value(row, u"level") == u"TASK") {
            settings.insert(shown->value(row, u"key"), shown->value(row, u"value"));
        }
    }
    if (const QString interval = listed->value(*own, u"target_completion_interval"); !interval.isEmpty()) {
        settings.insert("TARGET_COMPLETION_INTERVAL", interval);
    }
    return settings;
}

Step moving(const CatalogObject& object, const QString& warehouse, const ServerlessSettings& settings,
            std::optional<Origin> origin)
{
    const QString alter = "ALTER " + typeName(object.type).toUpper() + ' ' + object.name.sql();
    const Probe probe = columnProbe(object, {"warehouse", "comment"});
    const QString destination = sql::parseName(warehouse).value().first();
    if (origin) {
        origin->set = destination;
    }
    const QString comment = origin ? origin->marking(object.comment) : object.comment;
    const bool serverless = object.warehouse.isEmpty();
    const QString current = serverless ? "Snowflake's serverless compute" : sql::quoteName(object.warehouse);
    const Change switching{alter + " SET WAREHOUSE = " + warehouse,
                           alter + (serverless ? " UNSET WAREHOUSE" : " SET WAREHOUSE = " + current)};
    QList<Change> there = {switching};
    QList<Change> back = {{switching.undoSql, switching.sql}};
    // A task cannot have a warehouse and serverless settings at once.
    if (!settings.isEmpty()) {
        there.prepend(
            {alter + " UNSET " + settings.keys().join(", "), alter + " SET " + assignmentsOf(settings)});
        back.append({there.first().undoSql, there.first().sql});
    }
    if (origin) {
        there.append({alter + " SET COMMENT = " + sql::quoteString(comment)});
        back.append({alter + " SET COMMENT = " + sql::quoteString(object.comment)});
    }
    Step move{.object = object.name.sql(),
              .action = Action::Alter,
              .risk = Risk::Caution,
              .reason = QString("Moves the %1 from %2 to %3.").arg(typeName(object.type), current, warehouse),
              .sql = allOrNone(there),
              .undoSql = allOrNone(back),
              .before = probe.definition({object.warehouse, object.comment}),
              .after = probe.definition({destination, comment}),
              .probe = probe};
    if (!settings.isEmpty()) {
        move.reason += " It gives up " + assignmentsOf(settings) + ", which an undo restores.";
        move.stillAsPlanned = [object, settings](Connection& connection,
                                                 const std::stop_token& stop) -> Result<bool> {
            TRY_LET(now, readServerlessSettings(connection, object, stop));
            return now == settings;
        };
    }
    if (!object.initializationWarehouse.isEmpty()) {
        move.reason += " Its initializations stay on " + sql::quoteName(object.initializationWarehouse) + '.';
    }
    return move;
}

bool isMove(const Step& step)
{
    return step.probe && step.probe->fields.value(0) == u"warehouse";
}

QString destinationOf(const Step& move)
{
    return move.after.value_or(QString()).section('\n', 0, 0).section(": ", 1);
}

void addWhileSuspended(Plan& plan, const CatalogObject& root, QList<Step> moves)
{
    const QString name = root.name.sql();
    const Probe state = columnProbe(root, {"state"});
    // Resuming restarts the schedule, so the graph is not stopped for moves that will all be refused.
    const bool allDrifted = std::ranges::none_of(moves, &QString::isEmpty, &Step::drift);
    const qsizetype suspend = plan.add(
        {.object = name,
         .action = Action::Suspend,
         .risk = Risk::Caution,
         .reason = "A task can change only while the root of its graph is suspended.",
         .sql = "ALTER TASK " + name + " SUSPEND",
         .undoSql = "ALTER TASK " + name + " RESUME",
         .before = state.definition({"started"}),
         .after = state.definition({"suspended"}),
         .drift = allDrifted ? heldBackBy + moves.first().object + ": " + moves.first().drift : QString(),
         .probe = state});
    Step resume{.object = name,
                .action = Action::Resume,
                .reason = "It was started before this push. Resuming restarts its schedule's interval.",
                .sql = "ALTER TASK " + name + " RESUME",
                .undoSql = "ALTER TASK " + name + " SUSPEND",
                .before = state.definition({"suspended"}),
                .after = state.definition({"started"}),
                .cleansUpAfter = suspend,
                .probe = state};
    for (Step& move : moves) {
        move.needs = {suspend};
        resume.needs.append(plan.add(move));
    }
    plan.add(resume);
}

} // namespace snowdesk
