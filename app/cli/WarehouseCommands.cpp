#include "app/cli/Listings.h"
#include "app/cli/Output.h"
#include "app/cli/StepOutput.h"
#include "app/cli/Writes.h"
#include "core/account/CatalogReader.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/warehouse/assignment/AssignmentSheet.h"
#include "core/warehouse/assignment/ObjectFinder.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/warehouse/assignment/WarehousePlan.h"
#include "core/warehouse/generation/LoadProposal.h"
#include "core/warehouse/verification/LoadCalls.h"
#include "core/warehouse/verification/Verification.h"
#include "core/workspace/Regenerating.h"

namespace snowdesk::cli {
namespace {

template <Reading reading>
Result<Exit> showObjects(Invocation& call)
{
    TRY_LET(objects, readListing(call, reading));
    printObjects(call, objects, objects.rows);
    return Exit::Success;
}

// For changes that report all their problems, or else succeed.
Result<Exit> changeUnlessRefused(const Invocation& call, const Listing& objects,
                                 const std::function<Diagnostics(ProjectFile&)>& change)
{
    ProjectFile changed = objects.settings();
    const Diagnostics problems = change(changed);
    if (tellDiagnostics(problems) != Exit::Success) {
        call.json() ? printJson({{"diagnostics", diagnosticsJson(problems)}})
                    : printLine("Nothing was changed.");
        return Exit::Failure;
    }
    return changeObjects(call, objects, [&](ProjectFile& settings) {
        settings = changed;
        return Status();
    });
}

Result<Exit> assign(Invocation& call)
{
    if (call.has("--import") ? call.has("GLOB") : !call.has("WAREHOUSE")) {
        return wrongCall("assign takes either GLOB and WAREHOUSE, or --import FILE.");
    }
    const auto lock = call.lockEdits();
    TRY(lock);
    TRY_LET(objects, readListing(call));
    if (call.has("--import")) {
        TRY_LET(text, readText(call.value("--import"), 64 * megabyte));
        return changeUnlessRefused(call, objects, [&](ProjectFile& settings) {
            return importAssignments(settings, objects.rows, text, call.value("--import"),
                                     objects.accountWarehouses());
        });
    }
    TRY_LET(matched, objects.matching(call.value("GLOB")));
    const QString property = call.has("--property") ? call.value("--property") : warehouseProperty;
    return changeObjects(call, objects, [&](ProjectFile& settings) {
        return setOwnValue(settings, matched, property, call.value("WAREHOUSE"), objects.accountWarehouses());
    });
}

Result<Exit> exportSheet(Invocation& call)
{
    TRY_LET(objects, readListing(call));
    TRY(writeFile(call.value("FILE"), exportAssignments(objects.settings(), objects.rows)));
    if (call.json()) {
        printJson({{"file", call.value("FILE")}, {"objects", objects.rows.size()}});
    }
    return Exit::Success;
}

Result<Exit> defineMatchingLoads(Invocation& call)
{
    const LoadRequest request{call.given("--template"), call.given("--source"),    call.given("--columns"),
                              call.given("--keys"),     call.given("--load-time"), call.given("--hash-diff"),
                              call.given("--map")};
    const auto lock = call.lockEdits();
    TRY(lock);
    TRY_LET(objects, readListing(call));
    TRY_LET(matched, objects.matching(call.value("GLOB")));
    return changeUnlessRefused(call, objects, [&](ProjectFile& settings) {
        return defineLoads(settings, objects.rows, matched, request);
    });
}

Result<Exit> removeMatchingLoads(Invocation& call)
{
    const auto lock = call.lockEdits();
    TRY(lock);
    TRY_LET(objects, readListing(call));
    TRY_LET(matched, objects.matching(call.value("GLOB")));
    return changeObjects(call, objects, [&](ProjectFile& settings) {
        removeLoads(settings, matched);
        return Status();
    });
}

Result<Exit> regenerateProcedures(Invocation& call)
{
    TRY_LET(objects, readListing(call, Reading::IfNeeded));
    RegenerateRequest request{.folder = call.value("--out"), .checkOnly = call.has("--check")};
    if (call.has("GLOB")) {
        TRY_LET(rows, objects.matching(call.value("GLOB")));
        request.rows = rows;
    }
    TRY_LET(report, regenerate(objects, request));
    const Diagnostics diagnostics = objects.project->relative(report.diagnostics);
    Json differences = Json::array();
    QStringList lines;
    for (const auto& [path, kind] : report.differences) {
        const QString file = objects.project->relative(Place{path}).file;
        differences.push_back({{"file", file}, {"difference", kind}});
        lines.append(kind.leftJustified(9) + file);
    }
    if (call.json()) {
        printJson(
            {{"procedures", request.checkOnly ? report.files.size() : report.written + report.unchanged},
             {"written", report.written},
             {"unchanged", report.unchanged},
             {"removed", report.removed},
             {"differences", differences},
             {"diagnostics", diagnosticsJson(diagnostics)}});
    } else if (request.checkOnly) {
        lines.append(counted(lines.size(), "difference") + "; " + grouped(report.unchanged) + " up to date.");
        printLine(lines.join('\n'));
    } else {
        printLine(report.summary());
    }
    return std::max(tellDiagnostics(diagnostics), differences.empty() ? Exit::Success : Exit::Failure);
}

Result<Exit> listWarehouses(Invocation& call)
{
    TRY_LET(objects, readListing(call));
    Json list = Json::array();
    QList<QStringList> lines;
    for (const WarehouseShare& share : objects.warehouses) {
        const Warehouse live = share.live.value_or(Warehouse{.state = "missing"});
        list.push_back({{"name", share.name},
                        {"name_in_account", share.nameInAccount},
                        {"size", orNull(live.size)},
                        {"state", live.state.toLower()},
                        {"objects", share.objects}});
        lines.append({share.name, share.nameInAccount, live.size, live.state.toLower(),
                      QString::number(share.objects)});
    }
    call.json() ? printJson({{"warehouses", std::move(list)}})
                : printTable({"WAREHOUSE", "IN ACCOUNT", "SIZE", "STATE", "OBJECTS"}, lines);
    return Exit::Success;
}

Result<Exit> createWarehouse(Invocation& call)
{
    if (!call.has("--yes")) {
        return wrongCall("warehouse create changes the account. Add --yes.");
    }
    TRY_LET(project, readableProject(call));
    TRY_LET(connection, call.connection());
    TRY_LET(existing, readWarehouses(*connection, call.stop()));
    TRY_LET(step,
            creatingWarehouse(call.value("NAME"),
                              call.has("--size") ? call.value("--size") : warehouseSizes.first(), existing));
    TRY_LET(written, carryOut(call, project, [&] { return Plan{.steps = {step}}; }));
    TRY(written.status());
    TRY(readListing(call, Reading::Fresh));
    printOutcomes(call, written.plan, written.outcomes);
    return Exit::Success;
}

Result<Exit> reportEvidence(Invocation& call, const Listing& objects, const QList<ObjectRow>& rows)
{
    TRY_LET(connection, call.connection());
    TRY_LET(judged, verifyRuns(*connection, rows, objects.environment, call.stop()));
    Json list = Json::array();
    QList<QStringList> lines;
    for (const RunEvidence& evidence : judged) {
        const QString observed = evidence.observed.join(", ");
        list.push_back({{"name", evidence.object},
                        {"expected", orNull(evidence.expected)},
                        {"observed", orNull(observed)},
                        {"verdict", confirmationName(evidence.verdict)},
                        {"ran_at", orNull(evidence.ranAt.toUTC().toString(Qt::ISODate))},
                        {"query_id", orNull(evidence.queryId)},
                        {"note", orNull(evidence.note)}});
        lines.append({evidence.object, evidence.expected.isEmpty() ? "the caller's" : evidence.expected,
                      observed, confirmationName(evidence.verdict), evidence.note});
    }
    call.json() ? printJson({{"objects", std::move(list)}})
                : printTable({"OBJECT", "EXPECTED", "OBSERVED", "VERDICT", "NOTE"}, lines);
    tell(summarize(judged) + '.');
    return anyWentWrong(judged) ? Exit::Failure : Exit::Success;
}

Result<Exit> runLoad(Invocation& call)
{
    TRY_LET(project, readableProject(call));
    // What is generated can depend on the account, and an old catalog would make it look different.
    TRY_LET(objects, readListing(call, needsCatalog(project.settings) ? Reading::Fresh : Reading::Cached));
    TRY_LET(row, ObjectFinder(objects.rows).find(call.value("OBJECT")));
    TRY_LET(written, carryOut(call, *objects.project, [&]() -> Result<Plan> {
                TRY_LET(connection, call.connection());
                return planLoadCalls(*objects.wanted, {row}, *connection, call.stop());
            }));
    // What an earlier push still owes does not fail it, or a scheduler that retries would load twice.
    TRY(written.status());
    return written.exit == Exit::WrongCall ? written.exit : reportEvidence(call, objects, {row});
}

Result<Exit> verify(Invocation& call)
{
    TRY_LET(objects, readListing(call, Reading::IfNeeded));
    TRY_LET(rows, call.has("GLOB") ? objects.matching(call.value("GLOB")) : objects.rows);
    return reportEvidence(call, objects, rows);
}

} // namespace

QList<Command> warehouseCommands()
{
    using enum Parameter::Kind;
    const char* globHelp = "Names to match, such as 'H_*' or 'RAW_VAULT.*'";
    return {
        {"refresh", "Read the account's objects again, and list them", {}, showObjects<Reading::Fresh>},
        {"objects", "List objects with their warehouses", {}, showObjects<Reading::Cached>},
        {"assign",
         "Give objects a warehouse, or a value for another property",
         {{"GLOB", Optional, globHelp},
          {"WAREHOUSE", Optional, "The warehouse or value, or '' to remove the objects' own"},
          {"--property", Optional, "The property to set (default: warehouse)"},
          {"--import", Optional, "A CSV file with the columns object and warehouse, plus any property"}},
         assign},
        {"export", "Write the assignments to a CSV file", {{"FILE", Required, "The file"}}, exportSheet},
        {"load define",
         "Give tables a load. What is not given is kept, or else proposed from the columns",
         {{"GLOB", Required, globHelp},
          {"--template", Optional, "hub, link, satellite, merge, append, replace, or one of your own"},
          {"--source", Optional, "The table or view to read"},
          {"--columns", Optional, "The columns to fill, with commas"},
          {"--keys", Optional, "The key columns, with commas"},
          {"--load-time", Optional, "The column that orders a key's rows"},
          {"--hash-diff", Optional, "The column that shows a satellite's changes"},
          {"--map", Optional, "Columns that the source names differently: 'TARGET = SOURCE, ...'"}},
         defineMatchingLoads},
        {"load remove", "Remove tables' loads", {{"GLOB", Required, globHelp}}, removeMatchingLoads},
        {"regenerate",
         "Write the procedures that are out of date to files",
         {{"GLOB", Optional, globHelp},
          {"--out", Optional, "The folder (default: generated/ in the project)"},
          {"--check", Flag, "Write nothing, and fail if a file is missing, changed or stale"}},
         regenerateProcedures},
        {"warehouse list", "List warehouses with their share of the objects", {}, listWarehouses},
        {"warehouse create",
         "Create a warehouse, suspended",
         {{"NAME", Required, "Its name in the account"},
          {"--size", Optional, "XSMALL (the default) to X4LARGE"},
          {"--yes", Flag, "Confirm it"}},
         createWarehouse},
        {"run",
         "Run an object's load, and check its warehouse in query history",
         {{"OBJECT", Required, "A table, or a wrapped procedure"},
          {"--yes", Flag, "Confirm a run in production"}},
         runLoad},
        {"verify",
         "Check each load's latest run in query history; this wakes a warehouse",
         {{"GLOB", Optional, globHelp}},
         verify},
    };
}

} // namespace snowdesk::cli
