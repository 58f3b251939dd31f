#include "app/cli/ProjectObjects.h"

#include "app/cli/Output.h"
#include "core/warehouse/WarehousePlan.h"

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

Result<ProjectObjects> ProjectObjects::read(Invocation& call, Reading reading)
{
    TRY_LET(project, readableProject(call));
    ProjectObjects objects{project};
    if (reading != Reading::IfNeeded || needsCatalog(project.settings)) {
        TRY_LET(catalog, catalogFor(call, project, reading == Reading::Fresh));
        objects.catalog = std::move(catalog);
    }
    if (!project.settings.environments.isEmpty()) {
        // Files can be generated for an environment whose connection this machine lacks.
        const auto profile = call.profile();
        const Environment* named =
            project.settings.environmentFor(profile ? profile->name : call.value("--connection"));
        if (!named && !profile && call.has("--connection")) {
            return fail(profile.error());
        }
        objects.environment = named ? *named : Environment();
    }
    for (const QString& gap : objects.catalog.gaps) {
        tell("warning: " + gap);
    }
    objects.rows = listObjects(project.settings, objects.catalog);
    return objects;
}

Result<QList<ObjectRow>> ProjectObjects::matching(const QString& glob) const
{
    QList<ObjectRow> matched = matchObjects(rows, glob);
    if (matched.isEmpty()) {
        return fail("No object matches " + glob + '.', "Run refresh if it was created lately.");
    }
    return matched;
}

void ProjectObjects::print(const Invocation& call, const QList<ObjectRow>& shown) const
{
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
                            {"properties", propertiesJson(project.settings, *row.object)}});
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

Result<Exit> ProjectObjects::change(const Invocation& call, const SettingsChange& change) const
{
    TRY_LET(saved, saveSettings(project, change, rows));
    QList<ObjectRow> changed = listObjects(saved.settings, catalog);
    changed.removeIf([&](const ObjectRow& row) {
        return saved.settings.objects.value(row.fullName) == project.settings.objects.value(row.fullName);
    });
    ProjectObjects{saved, environment}.print(call, changed);
    WarehouseCheck check(catalog.warehouses);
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
