#include "core/workspace/Doctor.h"

#include "core/account/ConnectionString.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/streaming/StatusClient.h"
#include "core/workspace/Destination.h"
#include "core/workspace/EnvironmentChecks.h"

#include <algorithm>
#include <array>

namespace snowdesk {
namespace {

struct ShowShape {
    QString listing;
    QStringList columns;
};

Checkup checkShow(Connection& connection, const ShowShape& shape, const std::stop_token& stop)
{
    // A pattern that matches nothing still returns the columns.
    const bool inSchemas = !QStringList{"WAREHOUSES", "DATABASES", "APPLICATIONS"}.contains(shape.listing);
    const QString name = "SHOW " + shape.listing;
    const auto shown =
        connection.read(name + " LIKE 'SNOWDESK-DOCTOR'" + (inSchemas ? " IN ACCOUNT" : ""), stop);
    if (!shown) {
        return {name, Checkup::State::Failed, shown.error().text()};
    }
    QStringList missing = shape.columns;
    missing.removeIf([&](const QString& column) { return shown->columns.contains(column); });
    return missing.isEmpty()
               ? Checkup{name, Checkup::State::Passed, "Has the columns that Snowdesk reads."}
               : Checkup{name, Checkup::State::Failed, "Lacks the columns " + missing.join(", ") + '.'};
}

QList<Checkup> checkShows(Connection& connection, const std::stop_token& stop)
{
    const QList<ShowShape> shapes = {
        {"WAREHOUSES", {"name", "size", "state"}},
        {"DATABASES", {"name"}},
        {"SCHEMAS", {"name"}},
        {"TABLES", {"name", "rows", "bytes", "is_dynamic"}},
        {"TASKS", {"name", "warehouse", "state", "predecessors", "task_relations"}},
        {"DYNAMIC TABLES", {"name", "warehouse"}},
        {"PROCEDURES", {"name", "arguments", "is_builtin"}},
        {"USER PROCEDURES", {"name", "arguments", "description"}},
        {"APPLICATIONS", {"name", "source", "version", "upgrade_state"}},
        {"PIPES", {"name", "database_name", "schema_name", "definition"}},
        {"CHANNELS", {"name", "table_name", "offset_token", "parent_name", "parent_domain"}},
    };
    return mapParallel(
               shapes, connection.width(),
               [&](const ShowShape& shape) { return Result<Checkup>(checkShow(connection, shape, stop)); })
        .value();
}

Checkup checkWarehouse(const Identity& identity)
{
    if (identity.warehouse.isEmpty()) {
        return {"Warehouse", Checkup::State::Warning,
                "The session has none. Deploying a connector, and running or verifying a load, need one."};
    }
    return {"Warehouse", Checkup::State::Passed, identity.warehouse};
}

Result<bool> mayCreateProcedures(Connection& connection, const QString& schema, const std::stop_token& stop)
{
    TRY_LET(grants, connection.read("SHOW GRANTS ON SCHEMA " + schema, stop));
    for (qsizetype row = 0; row < grants.rows.size(); ++row) {
        const QString privilege = grants.value(row, u"privilege");
        if ((privilege == u"OWNERSHIP" || privilege == u"CREATE PROCEDURE") &&
            grants.value(row, u"grantee_name") == connection.identity().role) {
            return true;
        }
    }
    return false;
}

Checkup checkPrivileges(Connection& connection, const ProjectFile& project, const std::stop_token& stop)
{
    const Environment* mapped = project.environmentFor(connection.profile().name);
    const Environment environment = mapped ? *mapped : Environment();
    QStringList schemas;
    for (const auto& [name, settings] : project.objects.asKeyValueRange()) {
        if (settings.load) {
            schemas.append(
                environment.object(sql::ObjectName::parse(name).value_or(sql::ObjectName())).schemaSql());
        }
    }
    schemas.removeDuplicates();
    if (schemas.isEmpty()) {
        return {"Privileges", Checkup::State::Skipped, "The project has no loads to check them for."};
    }
    const auto allowed = mapParallel(schemas, connection.width(), [&](const QString& schema) {
        return mayCreateProcedures(connection, schema, stop);
    });
    if (!allowed) {
        return {"Privileges", Checkup::State::Failed, allowed.error().text()};
    }
    if (const qsizetype doubtful = allowed->indexOf(false); doubtful >= 0) {
        return {"Privileges", Checkup::State::Warning,
                "The role holds no CREATE PROCEDURE of its own on " + schemas[doubtful] +
                    ". A push fails unless it inherits one."};
    }
    return {"Privileges", Checkup::State::Passed,
            "The role may create procedures in " + counted(schemas.size(), "load schema") + '.'};
}

QList<Checkup> checkEnvironment(Connection& connection, const ProjectFile& project,
                                const std::stop_token& stop)
{
    if (project.environments.isEmpty()) {
        return {};
    }
    if (const Status named = checkHasEnvironment({.settings = project}, connection.profile()); !named) {
        return {{"Environment", Checkup::State::Failed, named.error().text()}};
    }
    const Environment& environment = *project.environmentFor(connection.profile().name);
    const auto visible = readVisibleDatabases(connection, stop);
    if (!visible) {
        return {{"Environment", Checkup::State::Failed, visible.error().text()}};
    }
    const Diagnostics missing = missingDatabases(project, environment, *visible);
    return {missing.isEmpty() ? Checkup{"Environment", Checkup::State::Passed, environment.name}
                              : Checkup{"Environment", Checkup::State::Warning, missing.first().message}};
}

Checkup checkStreamingHost(const Profile& profile, const std::stop_token& stop)
{
    if (!streaming::hasCredential(profile)) {
        return {"Streaming host", Checkup::State::Skipped,
                "Channels will show only offsets. " + streaming::noCredential().text()};
    }
    const auto host = streaming::reachIngestHost(profile, stop);
    return {"Streaming host", host ? Checkup::State::Passed : Checkup::State::Failed,
            host ? host->authority() : host.error().text()};
}

} // namespace

QString Checkup::verdictName() const
{
    static constexpr std::array names = {"passed", "warning", "failed", "skipped"};
    return names.at(size_t(verdict));
}

QList<Checkup> runDoctor(const Profile& profile, const ProjectFile& project,
                         std::shared_ptr<Connection> connection, const std::stop_token& stop)
{
    const auto driver = findOdbcDriver(profile);
    if (!driver) {
        return {{"Driver", Checkup::State::Failed, driver.error().text()},
                {"Sign-in", Checkup::State::Skipped, "It needs the driver."}};
    }
    QList<Checkup> checkups = {{"Driver", Checkup::State::Passed, *driver}};
    if (!connection) {
        const auto opened = Connection::open(profile, stop);
        if (!opened) {
            return checkups << Checkup{"Sign-in", Checkup::State::Failed, opened.error().text(),
                                       opened.error().trace};
        }
        connection = *opened;
    }
    const Identity& identity = connection->identity();
    checkups << Checkup{"Sign-in", Checkup::State::Passed,
                        identity.user + " in " + identity.account + ", by " + profile.authenticator()}
             << Checkup{"Role", Checkup::State::Passed, identity.role} << checkWarehouse(identity)
             << checkEnvironment(*connection, project, stop) << checkPrivileges(*connection, project, stop)
             << checkShows(*connection, stop) << checkStreamingHost(profile, stop);
    return checkups;
}

bool anyFailed(const QList<Checkup>& checkups)
{
    return std::ranges::count(checkups, Checkup::State::Failed, &Checkup::verdict) > 0;
}

QString firstFailure(const QList<Checkup>& checkups)
{
    const auto failed = std::ranges::find(checkups, Checkup::State::Failed, &Checkup::verdict);
    return failed == checkups.end() ? QString() : failed->name + " failed. " + failed->detail;
}

QString doctorReport(const QList<Checkup>& checkups)
{
    QString report = "Snowdesk " SNOWDESK_VERSION " on Qt " + QString(qVersion());
    for (const Checkup& checkup : checkups) {
        report +=
            '\n' + checkup.verdictName().leftJustified(9) + checkup.name.leftJustified(21) + checkup.detail;
    }
    return report;
}

} // namespace snowdesk
