#include "core/connector/deploy/Operations.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogReader.h"
#include "core/base/Json.h"
#include "core/sql/Literals.h"

#include <QSet>

namespace snowdesk {
namespace {

QString inPublic(const QString& application, const QString& object)
{
    return sql::quoteName(application) + ".PUBLIC." + object;
}

// A CALL that succeeds may still carry a failure.
Result<Json> connectorResponse(const ResultSet& result)
{
    const Json response = parseJson(result.firstValue().toUtf8()).value_or(Json());
    const QString code = textAt(response, "response_code");
    if (code.isEmpty()) {
        return fail("The connector's answer has no response code: " +
                    result.firstValue().simplified().left(200));
    }
    return code == u"OK" ? Result<Json>(tl::in_place, response)
                         : fail("The connector answered " + code + ": " + textAt(response, "message"));
}

Step connectorCall(const QString& application, Action action, const QString& call, const QString& reason)
{
    return {.object = sql::quoteName(application),
            .action = action,
            .risk = Risk::Caution,
            .reason = reason,
            .sql = "CALL " + inPublic(application, call),
            .verify = [](const ResultSet& result) -> Status {
                TRY(connectorResponse(result));
                return {};
            }};
}

QString shownSignature(const ResultSet& shown, qsizetype row)
{
    const QString name = shown.value(row, u"name");
    return sql::quoteName(QStringList{shown.value(row, u"schema_name"), name}) +
           argumentTypesIn(shown.value(row, u"arguments"), name);
}

QStringList expectedSignatures(const QString& application, const NativeApp* project,
                               const QStringList& visible)
{
    QStringList signatures;
    if (project && project->definition.target && project->definition.target->application == application) {
        for (const AppProcedure& procedure : project->script.procedures) {
            signatures.append(procedure.signature);
        }
    } else if (visible.contains("PUBLIC.GET_CONNECTOR_STATUS()")) {
        for (const SdkComponent& component : SdkCatalog::bundled().components) {
            for (const SdkProcedure& known : component.procedures) {
                signatures.append(known.procedure.signature());
            }
        }
    }
    return signatures;
}

// Drivers format times by session settings; seconds since 1970 are the same everywhere.
QDateTime timeOf(const QString& seconds)
{
    return seconds.isEmpty() ? QDateTime() : QDateTime::fromSecsSinceEpoch(seconds.toLongLong());
}

// A connector made from Snowflake's template configures no warehouse: its tasks use this reference.
const QString warehouseReference = QStringLiteral("WAREHOUSE_REFERENCE");

struct ConnectorWarehouse {
    std::optional<QString> name; // nothing when the role cannot see it
    bool byReference = false;
    bool referencesHidden = false;
};

Result<ConnectorWarehouse> readConnectorWarehouse(Connection& connection, const QString& application,
                                                  const std::stop_token& stop)
{
    TRY_LET(configured,
            unlessMissing(connection.read(
                "SELECT VALUE FROM " + inPublic(application, "CONNECTOR_CONFIGURATION") +
                    " WHERE CONFIG_KEY = 'warehouse' AND CONFIG_GROUP = 'connector_configuration'",
                stop)));
    if (!configured || !configured->firstValue().isEmpty()) {
        return ConnectorWarehouse{configured ? std::optional(configured->firstValue()) : std::nullopt};
    }
    TRY_LET(shown, unlessRefused(connection.read(
                       "SHOW REFERENCES IN APPLICATION " + sql::quoteName(application), stop)));
    if (!shown) {
        return ConnectorWarehouse{.referencesHidden = true};
    }
    const auto row = shown->rowNamed(warehouseReference);
    const QString bound = row ? shown->value(*row, u"object_name") : QString();
    // Whether SHOW quotes a name that needs it is not documented.
    return ConnectorWarehouse{bound.isEmpty() || bound.startsWith('"') ? bound : sql::quoteName(bound),
                              !bound.isEmpty()};
}

// UPDATE_WAREHOUSE would need a grant that such an app does not have, and leave the reference as it is.
Step rebinding(const QString& application, const QString& from, const QString& to)
{
    return {.object = sql::quoteName(application),
            .action = Action::Call,
            .risk = Risk::Caution,
            .reason = QString("Points %1, which the connector's tasks use, from %2 to %3. It works while "
                              "this role has USAGE on that.")
                          .arg(warehouseReference, from, to),
            .sql = QString("CALL %1('%2', 'ADD', SYSTEM$REFERENCE('WAREHOUSE', %3, 'PERSISTENT', 'USAGE'))")
                       .arg(inPublic(application, "REGISTER_REFERENCE"), warehouseReference,
                            sql::quoteString(to))};
}

Result<Step> changingWarehouse(Connection& connection, const QString& application, const QString& typed,
                               const std::stop_token& stop)
{
    TRY_LET(warehouses, readWarehouses(connection, stop));
    TRY_LET(name, sql::parseName(quotedIfListed(typed, warehouses)));
    if (name.size() != 1) {
        return fail(typed + " is not the name of a warehouse.");
    }
    TRY_LET(current, readConnectorWarehouse(connection, application, stop));
    if (current.referencesHidden) {
        return fail("The connector configures no warehouse, and the role cannot see whether it uses " +
                        warehouseReference + '.',
                    "Use a role that may run SHOW REFERENCES IN APPLICATION " + sql::quoteName(application) +
                        '.');
    }
    if (current.byReference) {
        return rebinding(application, *current.name, sql::quoteName(name));
    }
    return connectorCall(application, Action::Call,
                         "UPDATE_WAREHOUSE(" + sql::quoteString(sql::quoteName(name)) + ')',
                         "Moves the connector's tasks to that warehouse.");
}

} // namespace

Result<QList<InstalledProcedure>> listInstalledProcedures(Connection& connection, const QString& application,
                                                          const NativeApp* project,
                                                          const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW PROCEDURES IN APPLICATION " + sql::quoteName(application), stop));
    QStringList visible;
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        if (shown.value(row, u"is_builtin") != u"Y") {
            visible.append(shownSignature(shown, row));
        }
    }
    const QSet<QString> seen(visible.begin(), visible.end());
    QList<InstalledProcedure> procedures;
    for (const QString& signature : visible) {
        procedures.append({signature});
    }
    for (const QString& signature : expectedSignatures(application, project, visible)) {
        if (!seen.contains(signature)) {
            procedures.append({signature, true});
        }
    }
    return procedures;
}

Result<ConnectorState> ConnectorState::read(Connection& connection, const QString& application,
                                            const std::stop_token& stop)
{
    TRY_LET(result, connection.read("CALL " + inPublic(application, "GET_CONNECTOR_STATUS()"), stop));
    TRY_LET(response, connectorResponse(result));
    return ConnectorState{textAt(response, "status"), textAt(response, "configurationStatus")};
}

Result<ConnectorActivity> ConnectorActivity::read(Connection& connection, const QString& application,
                                                  const std::stop_token& stop)
{
    const auto select = [&](const QString& columns, const QString& rest) {
        return unlessMissing(
            connection.read("SELECT " + columns + " FROM " + inPublic(application, rest), stop));
    };
    TRY_LET(sync, select("STATUS, DATE_PART(EPOCH_SECOND, LAST_SYNCED_AT)", "SYNC_STATUS"));
    TRY_LET(warehouse, readConnectorWarehouse(connection, application, stop));
    TRY_LET(hours, select("DATE_PART(EPOCH_SECOND, RUN_DATE), UPDATED_ROWS",
                          "AGGREGATED_CONNECTOR_STATS ORDER BY RUN_DATE DESC LIMIT 168"));
    ConnectorActivity activity{.warehouse = warehouse.name};
    if (sync) {
        activity.sync = sync->firstValue();
        activity.lastSync = timeOf(sync->rows.value(0).value(1));
    }
    if (hours) {
        activity.hourlyRows.emplace();
        for (const QStringList& row : hours->rows) {
            activity.hourlyRows->prepend({timeOf(row.value(0)), row.value(1).toLongLong()});
        }
    }
    return activity;
}

Plan planPause(const QString& application)
{
    return {{connectorCall(application, Action::Suspend, "PAUSE_CONNECTOR()",
                           "Stops the connector's ingestion.")}};
}

Plan planResume(const QString& application)
{
    return {{connectorCall(application, Action::Resume, "RESUME_CONNECTOR()",
                           "Starts the connector's ingestion again.")}};
}

Result<Plan> planWarehouseChange(Connection& connection, const QString& application, const QString& warehouse,
                                 const std::stop_token& stop)
{
    TRY_LET(update, changingWarehouse(connection, application, warehouse, stop));
    TRY_LET(state, ConnectorState::read(connection, application, stop));
    const bool running = state.status == u"STARTED";
    if (!running && state.status != u"PAUSED") {
        return fail("The connector is in the state " + state.status + '.',
                    "Its warehouse can change only while it is started or paused.");
    }
    Plan plan = running ? planPause(application) : Plan();
    if (!running) {
        plan.add(update);
        return plan;
    }
    update.needs = {0};
    // A connector that was running runs again, even if the update fails.
    Step resume = planResume(application).steps.first().withText();
    resume.needs = {plan.add(update)};
    resume.cleansUpAfter = 0;
    // By the time that a recovery runs it, the connector may no longer be paused.
    resume.goodReply = R"re("response_code"\s*:\s*"(OK|INVALID_CONNECTOR_STATUS)")re";
    plan.add(resume);
    return plan;
}

} // namespace snowdesk
