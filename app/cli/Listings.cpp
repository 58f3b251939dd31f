#include "app/cli/Listings.h"

#include "app/cli/Output.h"
#include "core/warehouse/assignment/WarehousePlan.h"

namespace snowdesk::cli {
namespace {

Result<Catalog> catalogFor(Invocation& call, const Project& project, bool fresh)
{
    TRY_LET(profile, call.profile());
    if (std::optional<Catalog> cached = fresh ? std::nullopt : lastCatalog(project, profile)) {
        return std::move(*cached);
    }
    TRY_LET(connection, call.connection());
    return refreshCatalog(project, *connection, call.stop());
}

Json propertiesJson(const ProjectFile& project, const CatalogObject& object)
{
    Json values = Json::object();
    for (const PropertyDefinition& property : project.properties) {
        if (const Assignment assignment = assignmentOf(project, object, property);
            !assignment.value.isEmpty()) {
            values[property.name.toStdString()] = {{"value", assignment.value},
                                                   {"source", assignment.source()}};
        }
    }
    return values;
}

} // namespace

Result<Project> readableProject(const Invocation& call)
{
    TRY_LET(project, call.project());
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    return std::move(project);
}

Result<Project> saveSettings(const Project& project, const SettingsChange& change,
                             const QList<ObjectRow>& listed)
{
    TRY_LET(edits, changeSettings(project, change, listed));
    return project.applied(edits);
}

Result<Listing> readListing(Invocation& call, Reading reading)
{
    TRY_LET(project, readableProject(call));
    std::shared_ptr<const Catalog> catalog;
    if (reading != Reading::IfNeeded || needsCatalog(project.settings)) {
        TRY_LET(read, catalogFor(call, project, reading == Reading::Fresh));
        for (const QString& gap : read.gaps) {
            tell("warning: " + gap);
        }
        catalog = std::make_shared<const Catalog>(std::move(read));
    }
    TRY_LET(connection, call.connectionName());
    if (!project.settings.environments.isEmpty()) {
        // Files can be generated for an environment whose connection this machine lacks.
        if (const auto profile = call.profile()) {
            connection = profile->name;
        } else if (!connection.isEmpty() && std::ranges::count(project.settings.environments, connection,
                                                               &Environment::connection) == 0) {
            return fail(profile.error());
        }
    }
    return Listing::of(std::make_shared<const Project>(std::move(project)), catalog, connection);
}

void printObjects(const Invocation& call, const Listing& listing, const QList<ObjectRow>& shown)
{
    const Environment& environment = listing.environment;
    Json list = Json::array();
    QList<QStringList> lines;
    for (const ObjectRow& row : shown) {
        const QString warehouse =
            row.assignment.value.isEmpty() ? row.warehouse() : environment.warehouse(row.warehouse());
        if (call.json()) {
            list.push_back({{"name", row.fullName},
                            {"type", typeName(row.object->type)},
                            {"warehouse", orNull(warehouse)},
                            {"source", row.warehouseSource()},
                            {"template", orNull(row.loadTemplate)},
                            {"procedure", orNull(row.procedure(environment))},
                            {"properties", propertiesJson(listing.settings(), *row.object)}});
        } else {
            lines.append({row.fullName, typeName(row.object->type), row.loadTemplate, warehouse,
                          row.warehouseSource()});
        }
    }
    if (call.json()) {
        printJson({{"objects", std::move(list)}});
    } else {
        printTable({"OBJECT", "TYPE", "LOAD", "WAREHOUSE", "SET BY"}, lines);
    }
}

Result<Exit> changeObjects(const Invocation& call, const Listing& listing, const SettingsChange& change)
{
    TRY_LET(saved, saveSettings(*listing.project, change, listing.rows));
    const Listing after = Listing::of(std::make_shared<const Project>(std::move(saved)), listing.catalog,
                                      listing.environment.connection);
    const Environment& environment = after.environment;
    QList<ObjectRow> changed = after.rows;
    changed.removeIf([&](const ObjectRow& row) {
        return after.settings().objects.value(row.fullName) == listing.settings().objects.value(row.fullName);
    });
    printObjects(call, after, changed);
    WarehouseCheck check(after.accountWarehouses());
    for (const ObjectRow& row : changed) {
        check.admits(environment.warehouse(row.assignment.value), row.fullName);
        if (row.object->type == ObjectType::Procedure && row.hasProcedure()) {
            tell("Once it is pushed, call " + row.procedure(environment) + " in place of " + row.fullName +
                 '.');
        }
    }
    for (const Diagnostic& missing : check.diagnostics()) {
        tell("warning: " + missing.message + ' ' + missing.hint);
    }
    return Exit::Success;
}

} // namespace snowdesk::cli
