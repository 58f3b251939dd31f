#include "app/sandbox/demo/StandInSdk.h"

#include "app/sandbox/demo/StandInJar.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/sql/ProcedureJson.h"

#include <QHash>

namespace snowdesk::sandbox {
namespace {

constexpr const char* notice =
    "-- A stand-in made by the Snowdesk sandbox. A real build unpacks this file from the SDK.\n";

sql::Procedure standInProcedure(const Json& entry)
{
    sql::Procedure procedure = sql::procedureFromJson(entry);
    if (procedure.handler.isEmpty()) {
        const QString result =
            procedure.returns == "VARIANT" ? "OBJECT_CONSTRUCT('response_code', 'OK')" : "'OK'";
        procedure.body = "\nBEGIN\n    RETURN " + result + ";\nEND;\n";
    }
    return procedure;
}

QString grantsOn(const QString& privilegeOnObject, const QStringList& roles)
{
    QString text;
    for (const QString& role : roles) {
        text += QString("GRANT %1 TO APPLICATION ROLE %2;\n").arg(privilegeOnObject, role);
    }
    return text;
}

// What a component creates besides procedures.
QString otherObjects(const QString& file)
{
    static const QHash<QString, QStringList> views = {
        {"prerequisites.sql", {"PREREQUISITES"}},
        {"configuration/app_config.sql", {"CONNECTOR_CONFIGURATION"}},
        {"ingestion/ingestion_definitions_view.sql", {"INGESTION_DEFINITIONS"}},
        {"observability/connector_stats.sql", {"CONNECTOR_STATS", "AGGREGATED_CONNECTOR_STATS"}},
        {"observability/sync_status.sql", {"SYNC_STATUS"}},
    };
    if (file == "core.sql") {
        return resource("demo/sdk-core.sql");
    }
    QString text = file == "task_reactor.sql" ? "\nCREATE OR ALTER VERSIONED SCHEMA TASK_REACTOR;\n" : "";
    for (const QString& view : views[file]) {
        text += QString("\nCREATE OR REPLACE VIEW PUBLIC.%1 AS SELECT NULL AS STAND_IN;\n").arg(view) +
                grantsOn("SELECT ON VIEW PUBLIC." + view, {"ADMIN", "VIEWER"});
    }
    return text;
}

} // namespace

Status writeStandInSdk(const QString& buildFolder)
{
    TRY_LET(catalog, parseJson(resource("sdk/connectors-2.2.json")));
    const QString folder = buildFolder + '/' + textAt(catalog, "directory") + '/';
    QString all = notice;
    QList<sql::Procedure> procedures;
    for (const Json& component : catalog["components"]) {
        const QString file = textAt(component, "file");
        QString text = notice + otherObjects(file);
        for (const Json& entry : component["procedures"]) {
            const sql::Procedure& procedure = procedures.emplace_back(standInProcedure(entry));
            text +=
                '\n' + procedure.sql() + ";\n" +
                grantsOn("USAGE ON PROCEDURE " + procedure.signature(), entry.value("grants", QStringList()));
        }
        TRY(writeFile(folder + file, text.toUtf8()));
        if (component["inAll"] == true) {
            all += "EXECUTE IMMEDIATE FROM '" + file + "';\n";
        }
    }
    TRY(writeFile(folder + "all.sql", all.toUtf8()));
    return writeStandInJar(buildFolder + "/connectors-native-sdk.jar", procedures);
}

} // namespace snowdesk::sandbox
