#include "core/warehouse/assignment/ScheduledSteps.h"

#include "core/account/AccountErrors.h"
#include "core/sql/Literals.h"

namespace snowdesk {
namespace {

Probe columnProbe(const CatalogObject& object, const QString& column)
{
    // A backslash would escape what follows it in the pattern.
    return {"SHOW " + typeName(object.type).toUpper() + "S LIKE " +
                sql::quoteString(QString(object.name.name).replace('\\', '_')) + " IN SCHEMA " +
                object.name.schemaSql(),
            object.name.name,
            {column}};
}

// A task cannot have a warehouse and serverless settings at once, so a switch takes two statements. As one
// block they are one step, which ends with the task on one side or the other.
QString bothOrNeither(const QString& first, const QString& second, const QString& undoFirst)
{
    return "EXECUTE IMMEDIATE " +
           sql::quoteBody(
               QString("\nBEGIN\n    %1;\n    BEGIN\n        %2;\n    EXCEPTION\n        WHEN OTHER THEN\n"
                       "            %3;\n            RAISE;\n    END;\nEND;\n")
                   .arg(first, second, undoFirst));
}

void giveUpSettings(Step& move, const CatalogObject& task, const ServerlessSettings& settings)
{
    QStringList assignments;
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        assignments.append(name + " = " + sql::quoteString(value));
    }
    const QString unset = "ALTER TASK " + task.name.sql() + " UNSET " + settings.keys().join(", ");
    const QString set = "ALTER TASK " + task.name.sql() + " SET " + assignments.join(", ");
    move.undoSql = bothOrNeither(move.undoSql, set, move.sql);
    move.sql = bothOrNeither(unset, move.sql, set);
    move.reason += " It gives up " + assignments.join(", ") + ", which an undo restores.";
    move.stillAsPlanned = [task, settings](Connection& connection,
                                           const std::stop_token& stop) -> Result<bool> {
        TRY_LET(now, readServerlessSettings(connection, task, stop));
        return now == settings;
    };
}

} // namespace

Result<std::optional<ServerlessSettings>>
readServerlessSettings(Connection& connection, const CatalogObject& task, const std::stop_token& stop)
{
    static const QStringList parameters = {"USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE",
                                           "SERVERLESS_TASK_MIN_STATEMENT_SIZE",
                                           "SERVERLESS_TASK_MAX_STATEMENT_SIZE"};
    TRY_LET(shown, unlessRefused(connection.read("SHOW PARAMETERS IN TASK " + task.name.sql(), stop)));
    TRY_LET(listed, unlessRefused(connection.read(columnProbe(task, {}).sql, stop)));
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

Step moving(const CatalogObject& object, const QString& warehouse, const ServerlessSettings& settings)
{
    const QString alter = "ALTER " + typeName(object.type).toUpper() + ' ' + object.name.sql();
    const Probe probe = columnProbe(object, "warehouse");
    const bool serverless = object.warehouse.isEmpty();
    const QString current = serverless ? "Snowflake's serverless compute" : sql::quoteName(object.warehouse);
    Step move{.object = object.name.sql(),
              .action = Action::Alter,
              .risk = Risk::Caution,
              .reason = QString("Moves the %1 from %2 to %3.").arg(typeName(object.type), current, warehouse),
              .sql = alter + " SET WAREHOUSE = " + warehouse,
              .undoSql = alter + (serverless ? " UNSET WAREHOUSE" : " SET WAREHOUSE = " + current),
              .before = probe.definition({object.warehouse}),
              .after = probe.definition(sql::parseName(warehouse).value()),
              .probe = probe};
    if (!settings.isEmpty()) {
        giveUpSettings(move, object, settings);
    }
    if (!object.initializationWarehouse.isEmpty()) {
        move.reason += " Its initializations stay on " + sql::quoteName(object.initializationWarehouse) + '.';
    }
    return move;
}

void addWhileSuspended(Plan& plan, const CatalogObject& root, QList<Step> moves)
{
    const QString name = root.name.sql();
    const Probe state = columnProbe(root, "state");
    const qsizetype suspend =
        plan.add({.object = name,
                  .action = Action::Suspend,
                  .risk = Risk::Caution,
                  .reason = "A task can change only while the root of its graph is suspended.",
                  .sql = "ALTER TASK " + name + " SUSPEND",
                  .undoSql = "ALTER TASK " + name + " RESUME",
                  .before = state.definition({"started"}),
                  .after = state.definition({"suspended"}),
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
