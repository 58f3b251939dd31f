#include "app/cli/Output.h"
#include "app/cli/StepOutput.h"
#include "app/cli/Writes.h"
#include "core/connector/deploy/Operations.h"
#include "core/plan/Recovery.h"
#include "core/project/TypedNames.h"
#include "core/workspace/Confinement.h"
#include "core/workspace/Objects.h"

namespace snowdesk::cli {
namespace {

Result<std::shared_ptr<const NativeApp>> environmentsApp(const Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(profile, call.profile());
    return appIn(project, environmentOf(project, profile.name));
}

// The one that --app names, or else the environment's.
Result<QString> chosenApplication(const Invocation& call)
{
    if (call.has("--app")) {
        TRY_LET(name, sql::parseName(call.value("--app")));
        return name.size() == 1 ? Result<QString>(name.first())
                                : fail(call.value("--app") + " is not the name of an application.");
    }
    TRY_LET(project, call.project());
    TRY_LET(profile, call.profile());
    const Environment environment = environmentOf(project, profile.name);
    if (!environment.application.isEmpty()) {
        return storedName(environment.application);
    }
    TRY(project.requireApp());
    TRY_LET(app, appIn(project, environment));
    TRY_LET(target, app->definition.target);
    return target.application.isEmpty() ? fail("The project defines no application.", "Name one with --app.")
                                        : Result<QString>(target.application);
}

Result<Exit> listApps(Invocation& call)
{
    TRY_LET(connection, call.connection());
    TRY_LET(apps, listInstalledApps(*connection, call.stop()));
    Json list = Json::array();
    QList<QStringList> rows;
    for (const InstalledApp& app : apps) {
        list.push_back({{"name", app.name},
                        {"source", app.package},
                        {"version", app.version},
                        {"patch", app.patch},
                        {"upgradeState", app.upgradeState}});
        rows.append({app.name, app.package, app.version, QString::number(app.patch), app.upgradeState});
    }
    call.json() ? printJson({{"applications", list}})
                : printTable({"NAME", "SOURCE", "VERSION", "PATCH", "UPGRADE"}, rows);
    return Exit::Success;
}

Result<Exit> listAppProcedures(Invocation& call)
{
    TRY_LET(application, chosenApplication(call));
    TRY_LET(connection, call.connection());
    const auto app = environmentsApp(call).value_or(nullptr);
    TRY_LET(procedures, listInstalledProcedures(*connection, application, app.get(), call.stop()));
    Json list = Json::array();
    QList<QStringList> rows;
    for (const InstalledProcedure& procedure : procedures) {
        list.push_back({{"signature", procedure.signature}, {"hidden", procedure.hidden}});
        rows.append({procedure.hidden ? "hidden" : "visible", procedure.signature});
    }
    call.json() ? printJson({{"procedures", list}}) : printTable({"TO THIS ROLE", "PROCEDURE"}, rows);
    return Exit::Success;
}

Result<Exit> showAppStatus(Invocation& call)
{
    TRY_LET(application, chosenApplication(call));
    TRY_LET(connection, call.connection());
    TRY_LET(state, ConnectorState::read(*connection, application, call.stop()));
    TRY_LET(activity, ConnectorActivity::read(*connection, application, call.stop()));
    const QString lastSync = activity.lastSync.toUTC().toString(Qt::ISODate);
    if (!call.json()) {
        printTable({"STATUS", "CONFIGURATION", "WAREHOUSE", "SYNC", "LAST SYNC"},
                   {{state.status, state.configurationStatus, activity.warehouse.value_or("hidden"),
                     activity.sync.value_or("hidden"), lastSync}});
        return Exit::Success;
    }
    Json hours = Json::array();
    for (const auto& [hour, rows] : activity.hourlyRows.value_or(HourlyRows())) {
        hours.push_back({{"hour", hour.toUTC().toString(Qt::ISODate)}, {"rows", rows}});
    }
    printJson({{"status", state.status},
               {"configurationStatus", state.configurationStatus},
               {"warehouse", orNull(activity.warehouse.value_or("hidden"))},
               {"sync", orNull(activity.sync.value_or("hidden"))},
               {"lastSync", orNull(lastSync)},
               {"ingestion", activity.hourlyRows ? hours : Json("hidden")}});
    return Exit::Success;
}

Result<Exit> changeApp(Invocation& call,
                       const std::function<Result<Plan>(Connection&, const QString&)>& makeSteps)
{
    TRY_LET(project, call.project());
    TRY_LET(application, chosenApplication(call));
    TRY_LET(connection, call.connection());
    if (!call.has("--yes")) {
        TRY_LET(plan, makeSteps(*connection, application));
        printPlan(call, plan);
        TRY(unfinishedPushes(project.root, *connection, call.stop()).map(tellDiagnostics));
        return wrongCall("Nothing was changed. Add --yes to run these steps.");
    }
    return carryOutAndPrint(call, project, [&] { return makeSteps(*connection, application); });
}

Result<Exit> pauseApp(Invocation& call)
{
    return changeApp(call, [](Connection&, const QString& application) { return planPause(application); });
}

Result<Exit> resumeApp(Invocation& call)
{
    return changeApp(call, [](Connection&, const QString& application) { return planResume(application); });
}

Result<Exit> changeAppWarehouse(Invocation& call)
{
    return changeApp(call, [&](Connection& connection, const QString& application) {
        return planWarehouseChange(connection, application, call.value("WAREHOUSE"), call.stop());
    });
}

} // namespace

QList<Command> appCommands()
{
    using enum Parameter::Kind;
    const Parameter app{"--app", Optional, "An installed application (default: the project's)"};
    const Parameter yes{"--yes", Flag, "Confirm that the connector is to be changed"};
    return {
        {"app list", "List the account's installed applications", {}, listApps},
        {"app procedures",
         "List an application's procedures, and those hidden from this role",
         {app},
         listAppProcedures},
        {"app status", "Show a connector's status and last sync; wakes a warehouse", {app}, showAppStatus},
        {"app pause", "Pause a connector", {app, yes}, pauseApp},
        {"app resume", "Resume a connector", {app, yes}, resumeApp},
        {"app warehouse",
         "Move a connector to another warehouse",
         {{"WAREHOUSE", Required, "One that the application may use"}, app, yes},
         changeAppWarehouse},
    };
}

} // namespace snowdesk::cli
