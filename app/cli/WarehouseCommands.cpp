#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/warehouse/LoadPlan.h"
#include "core/workspace/Objects.h"

namespace snowdesk::cli {
namespace {

Result<Catalog> catalogFor(Invocation& call, const Project& project, bool fresh)
{
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    TRY_LET(profile, call.profile());
    if (std::optional<Catalog> cached = fresh ? std::nullopt : lastCatalog(project, profile)) {
        return std::move(*cached);
    }
    TRY_LET(connection, call.connection());
    return refreshCatalog(project, *connection, call.stop());
}

void printObjects(const Invocation& call, const QList<ObjectRow>& objects)
{
    Json list = Json::array();
    QList<QStringList> rows;
    for (const ObjectRow& row : objects) {
        if (call.json()) {
            list.push_back({{"name", row.fullName},
                            {"type", typeName(row.object.type)},
                            {"warehouse", orNull(row.warehouse())},
                            {"source", row.warehouseSource()},
                            {"procedure", orNull(row.procedure())}});
        } else {
            rows.append({row.fullName, typeName(row.object.type), row.loadTemplate, row.warehouse(),
                         row.warehouseSource()});
        }
    }
    if (call.json()) {
        printJson({{"objects", std::move(list)}});
    } else {
        printTable({"OBJECT", "TYPE", "LOAD", "WAREHOUSE", "SET BY"}, rows);
    }
}

template <bool fresh>
Result<Exit> showObjects(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(catalog, catalogFor(call, project, fresh));
    printObjects(call, listObjects(project.settings, catalog));
    return Exit::Success;
}

Result<Exit> assign(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(catalog, catalogFor(call, project, false));
    const QStringList matched = matchObjects(listObjects(project.settings, catalog), call.value("GLOB"));
    if (matched.isEmpty()) {
        return fail("No object matches " + call.value("GLOB") + '.', "Run refresh if it was created lately.");
    }
    TRY_LET(edits, assignWarehouse(project, matched, call.value("WAREHOUSE")));
    TRY_LET(saved, project.applied(edits));

    QList<ObjectRow> changed = listObjects(saved.settings, catalog);
    changed.removeIf([&](const ObjectRow& row) {
        return saved.settings.objects.value(row.fullName) == project.settings.objects.value(row.fullName);
    });
    printObjects(call, changed);
    const ObjectRow first = changed.value(0);
    if (const auto missing =
            missingWarehouse(first.assignment.warehouse, first.fullName, catalog.warehouses)) {
        tell("warning: " + missing->message + ' ' + missing->hint);
    }
    return Exit::Success;
}

Result<Exit> regenerateAll(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(report, regenerate(project, call.value("--out")));
    const Diagnostics diagnostics = project.relative(report.diagnostics);
    if (call.json()) {
        printJson({{"procedures", report.written + report.unchanged},
                   {"written", report.written},
                   {"unchanged", report.unchanged},
                   {"diagnostics", diagnosticsJson(diagnostics)}});
    } else {
        printLine(report.summary());
    }
    return tellDiagnostics(diagnostics);
}

} // namespace

QList<Command> warehouseCommands()
{
    using enum Parameter::Kind;
    return {
        {"refresh", "Read the account's objects again, and list them", {}, showObjects<true>},
        {"objects", "List objects with their warehouses", {}, showObjects<false>},
        {"assign",
         "Give objects a warehouse",
         {{"GLOB", Required, "Names to match, such as 'H_*' or 'RAW_VAULT.*'"},
          {"WAREHOUSE", Required, "The warehouse, or '' to remove the assignment"}},
         assign},
        {"regenerate",
         "Write the load procedures to files",
         {{"--out", Optional, "The folder (default: generated/ in the project)"}},
         regenerateAll},
    };
}

} // namespace snowdesk::cli
