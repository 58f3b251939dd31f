#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/base/Files.h"
#include "core/connector/Override.h"
#include "core/connector/SdkCatalog.h"

namespace snowdesk::cli {
namespace {

Json procedureJson(const Project& project, const AppProcedure& procedure)
{
    const ProcedureVersion& version = procedure.inEffect();
    const Place place = project.relative(project.app->script.placeOf(version));
    return {{"signature", procedure.signature},
            {"language", version.procedure.language},
            {"handler", orNull(version.procedure.handler)},
            {"overridden", procedure.overridden()},
            {"state", procedure.stateName()},
            {"grants", version.roles()},
            {"file", place.file},
            {"line", place.line > 0 ? Json(place.line) : Json()}};
}

Result<Exit> listProcedures(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    const Diagnostics diagnostics = project.relative(app->diagnostics);
    if (call.json()) {
        Json list = Json::array();
        for (const AppProcedure& procedure : app->script.procedures) {
            list.push_back(procedureJson(project, procedure));
        }
        printJson({{"procedures", std::move(list)},
                   {"usesCatalog", app->script.usesCatalog},
                   {"diagnostics", diagnosticsJson(diagnostics)}});
    } else {
        QList<QStringList> rows;
        for (const AppProcedure& procedure : app->script.procedures) {
            const ProcedureVersion& version = procedure.inEffect();
            rows.append({procedure.stateName(), version.procedure.language, version.roles().join(','),
                         procedure.signature});
        }
        printTable({"STATE", "LANGUAGE", "GRANTS", "PROCEDURE"}, rows);
    }
    if (app->script.usesCatalog) {
        tell(SdkCatalog::bundled().standInNotice());
    }
    return tellDiagnostics(diagnostics);
}

Result<Exit> saveEdits(const Invocation& call, const Project& project, const FileEdits& edits)
{
    TRY(applyEdits(edits));
    QStringList files;
    for (const FileEdit& edit : edits) {
        files.append(project.relative({edit.path()}).file);
    }
    if (call.json()) {
        printJson({{"files", files}});
    } else {
        printLine(files.isEmpty() ? "Nothing changed." : "Changed " + files.join(", "));
    }
    return Exit::Success;
}

Result<Exit> setOverride(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    TRY_LET(body, readText(call.value("--sql"), megabyte));
    TRY(checkBody(body, call.value("--sql")));
    TRY_LET(edits, overrideWithSql(*app, call.value("SIGNATURE"), body));
    return saveEdits(call, project, edits);
}

Result<Exit> resetToDefault(Invocation& call)
{
    TRY_LET(project, call.project());
    TRY_LET(app, project.requireApp());
    TRY_LET(edits, resetOverride(*app, call.value("SIGNATURE")));
    return saveEdits(call, project, edits);
}

} // namespace

QList<Command> connectorCommands()
{
    using enum Parameter::Kind;
    const Parameter signature{"SIGNATURE", Required,
                              "Such as PUBLIC.UPDATE_RESOURCE(VARCHAR, VARIANT), or just the name"};
    return {
        {"procedures", "List the procedures in effect in the setup script", {}, listProcedures},
        {"override set",
         "Replace a procedure in the setup script",
         {signature, {"--sql", Required, "A file that holds the body"}},
         setOverride},
        {"override reset", "Return a procedure to its default", {signature}, resetToDefault},
    };
}

} // namespace snowdesk::cli
