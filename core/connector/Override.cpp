#include "core/connector/Override.h"

#include "core/connector/checks/BodyChecks.h"
#include "core/connector/checks/Checks.h"
#include "core/connector/checks/Handlers.h"
#include "core/connector/java/Slots.h"
#include "core/connector/script/ScriptEdits.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"
#include "core/sql/Splitter.h"

#include <QRegularExpression>

#include <algorithm>

namespace snowdesk {
namespace {

// Indentation stays: changing it would change any string that spans lines.
QString withoutBlankEnds(QString body)
{
    static const QRegularExpression leadingLines(R"(\A\s*\n)");
    body.replace("\r\n", "\n").remove(leadingLines);
    while (!body.isEmpty() && body.back().isSpace()) {
        body.chop(1);
    }
    return body;
}

Status checkIsOneBlock(const QString& body, const QString& path)
{
    const sql::SplitScript split = sql::split(body, path);
    if (split.problem) {
        return fail(*split.problem);
    }
    const sql::Token first = sql::Cursor(body).peek();
    if (!first.is("BEGIN") && !first.is("DECLARE")) {
        return fail("A body starts with BEGIN or DECLARE.",
                    "Give the block alone, without CREATE PROCEDURE or $$.", {path, first.line});
    }
    if (split.statements.size() > 1) {
        return fail("This statement comes after the body's END.", "Move it into the block.",
                    {path, split.statements[1].line});
    }
    return {};
}

// What every kind of override keeps: the signature, its defaults, and how the statement replaces.
sql::Procedure headerOf(const AppProcedure& procedure)
{
    const ProcedureVersion& version = procedure.inEffect();
    const sql::Procedure& current = version.procedure;
    sql::Procedure header{.name = current.name,
                          .arguments = current.arguments,
                          .secure = current.secure,
                          .returns = current.returns,
                          .comment = current.comment,
                          .executeAs = current.executeAs};
    if (version.origin == Author::Project) {
        header.onExisting = current.onExisting;
        header.copyGrants = current.copyGrants;
    }
    for (qsizetype index = 0; index < header.arguments.size(); ++index) {
        if (QString& fallback = header.arguments[index].defaultValue; fallback.isEmpty()) {
            fallback = procedure.byDefault().procedure.arguments[index].defaultValue;
        }
    }
    return header;
}

Status refuseDeadHook(const NativeApp& app, const QString& signature)
{
    const DeadHook dead = app.deadHooks.value(signature);
    return dead.certain ? fail(dead.reason, "Put the logic there, or empty that slot first.") : Status();
}

QString javaRuntimeOf(const SetupScript& script)
{
    QString runtime;
    for (const AppProcedure& procedure : script.procedures) {
        const ProcedureVersion& version = procedure.inEffect();
        if (version.procedure.language == u"JAVA" &&
            (runtime.isEmpty() || version.origin == Author::Project)) {
            runtime = version.procedure.runtimeVersion;
        }
    }
    return runtime.isEmpty() ? "11" : runtime;
}

void completeJavaDefinition(const NativeApp& app, sql::Procedure& definition)
{
    AppJars jars(app);
    const SdkCatalog& catalog = *app.script.catalog;
    if (definition.imports.isEmpty() || definition.imports == QStringList{catalog.jar}) {
        const QString holder = jars.holding(definition.handler, jars.all());
        definition.imports.append(holder.isEmpty() ? jars.own() : holder);
    }
    if (app.script.usesSdk() && !definition.imports.contains(catalog.jar)) {
        definition.imports.prepend(catalog.jar);
    }
    if (definition.runtimeVersion.isEmpty()) {
        definition.runtimeVersion = javaRuntimeOf(app.script);
    }
    checkHandler(app, jars, sql::Procedure(definition), definition);
    // The scheduler's callback nearly always reaches the task reactor, which reports telemetry.
    const SdkProcedure* known = catalog.find(definition.signature());
    if (known && known->component.startsWith("scheduler/") &&
        definition.packages.filter(":telemetry:").isEmpty()) {
        definition.packages.append(packageAsUsed(app.script, catalog.telemetry));
    }
}

} // namespace

Result<AppProcedure> editableProcedure(const NativeApp& app, const QString& signature)
{
    // With part of the script unread, there is no telling which definition is last or where a new one
    // belongs.
    if (Status readable = requireNoErrors(app.script.diagnostics); !readable) {
        readable.error().hint += " Overrides can be edited once the whole script can be read.";
        return fail(readable.error());
    }
    const Result<const AppProcedure*> defined = app.script.find(signature);
    if (defined) {
        return **defined;
    }
    SetupScript undefined;
    for (const SdkProcedure& hook : app.script.catalog->undefinedHooks) {
        if (app.script.usesSdk()) {
            undefined.procedures.append({hook.procedure.signature(),
                                         {{.procedure = hook.procedure,
                                           .origin = Author::Catalog,
                                           .moment = app.script.sdkIncludes.first().moment}}});
        }
    }
    const Result<const AppProcedure*> hook = undefined.find(signature);
    return hook ? Result<AppProcedure>(**hook) : fail(defined.error());
}

QString startingBody(const ProcedureVersion& version)
{
    const sql::Procedure& procedure = version.procedure;
    if (procedure.language == u"SQL" && procedure.body) {
        return withoutBlankEnds(*procedure.body);
    }
    const bool responds = sql::canonicalType(procedure.returns) == u"VARIANT";
    return QString("BEGIN\n    RETURN %1;\nEND;")
        .arg(responds ? "OBJECT_CONSTRUCT('response_code', 'OK')" : "NULL");
}

Diagnostics checkBody(const NativeApp& app, const QString& signature, const QString& body,
                      const QString& path)
{
    if (const Status oneBlock = checkIsOneBlock(body, path); !oneBlock) {
        return {Diagnostic::from("syntax", oneBlock.error())};
    }
    return checkSqlBody(*app.script.catalog, app.script.usesSdk() ? signature : QString(), body, {path, 1});
}

Status putInEffect(ScriptEdits& edits, const AppProcedure& procedure, const sql::Procedure& definition)
{
    const ProcedureVersion& version = procedure.inEffect();
    if (version.origin != Author::Project) {
        return edits.addDefinition(definition, version);
    }
    edits.redefine(version, definition);
    edits.addGrants(version, lostRoles(procedure));
    return {};
}

Result<FileEdits> overrideWithSql(const NativeApp& app, const QString& signature, const QString& body,
                                  const QString& path)
{
    TRY_LET(procedure, editableProcedure(app, signature));
    TRY(refuseDeadHook(app, procedure.signature));
    TRY(requireNoErrors(checkBody(app, procedure.signature, body, path)));
    const ProcedureVersion& version = procedure.inEffect();
    const QString text = withoutBlankEnds(body);
    sql::Procedure definition = headerOf(procedure);
    definition.body = '\n' + text + '\n';

    ScriptEdits edits(app.script);
    if (version.origin == Author::Project && version.procedure.language == u"SQL" &&
        definition.arguments == version.procedure.arguments) {
        // The header stays as its author wrote it.
        if (startingBody(version) != text) {
            edits.rewrite(bodySpan(app.script, version.span), sql::quoteBody(*definition.body));
        }
        definition = version.procedure;
    }
    TRY(putInEffect(edits, procedure, definition));
    return edits.finish();
}

Result<FileEdits> createHook(const NativeApp& app, const QString& signature)
{
    TRY_LET(hook, editableProcedure(app, signature));
    return overrideWithSql(app, signature, startingBody(hook.inEffect()));
}

sql::Procedure withHandler(const NativeApp& app, const AppProcedure& procedure, const HandlerChoice& choice)
{
    const ProcedureVersion& version = procedure.inEffect();
    const bool ownHandler = version.origin == Author::Project && !version.procedure.handler.isEmpty();
    sql::Procedure definition = ownHandler ? version.procedure : headerOf(procedure);
    definition.language = ownHandler ? definition.language : "JAVA";
    definition.arguments = headerOf(procedure).arguments;
    // An inline body holds the handler's class, unless another class is named and comes from an import.
    if (!choice.imports.isEmpty() &&
        choice.handler.section('.', 0, -2) != definition.handler.section('.', 0, -2)) {
        definition.body.reset();
    }
    definition.handler = choice.handler;
    definition.imports = choice.imports.isEmpty() ? definition.imports : choice.imports;
    definition.packages = choice.packages.isEmpty() ? definition.packages : choice.packages;
    definition.runtimeVersion = choice.runtime.isEmpty() ? definition.runtimeVersion : choice.runtime;
    for (QString& path : definition.imports) {
        path = path.startsWith('/') ? path : '/' + path;
    }
    if (definition.language == u"JAVA") {
        completeJavaDefinition(app, definition);
    }
    definition.imports.removeDuplicates();
    return definition;
}

Result<FileEdits> overrideWithHandler(const NativeApp& app, const QString& signature,
                                      const HandlerChoice& choice)
{
    static const QRegularExpression dottedName(R"(\A[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*\z)");
    TRY_LET(procedure, editableProcedure(app, signature));
    TRY(refuseDeadHook(app, procedure.signature));
    if (std::ranges::any_of(choice.imports, [](const QString& path) { return path.startsWith('@'); })) {
        return fail("An app's procedure may not import from a named stage.",
                    "Name a file of the app, such as /connector.jar.");
    }
    const sql::Procedure definition = withHandler(app, procedure, choice);
    if (!choice.handler.contains(dottedName) ||
        (definition.language == u"JAVA" && !choice.handler.contains('.'))) {
        return fail('"' + choice.handler + "\" is not the name of a handler.",
                    "Write it as package.Class.method.");
    }
    ScriptEdits edits(app.script);
    TRY(putInEffect(edits, procedure, definition));
    return edits.finish();
}

Result<FileEdits> resetOverride(const NativeApp& app, const QString& signature)
{
    TRY_LET(procedure, editableProcedure(app, signature));
    const ProcedureVersion& original = procedure.byDefault();
    const bool undefinedHook = original.origin == Author::Project && app.script.usesSdk() &&
                               app.script.catalog->slotOf(procedure.signature);
    if (original.origin == Author::Project && !procedure.overridden() && !undefinedHook) {
        return fail(procedure.signature +
                        " is the project's own procedure, so it has no default to return to.",
                    {}, app.script.placeOf(original));
    }
    for (const Mention& mention : undefinedHook ? app.script.mentions : QList<Mention>()) {
        if (mention.key() == procedure.key() && mention.attachesAccess) {
            return fail("The SDK has no default for " + procedure.signature +
                            ", and this statement needs it.",
                        "Remove it here first.", app.script.placeOf(mention.name, mention.line));
        }
    }
    ScriptEdits edits(app.script);
    for (const ProcedureVersion& version : std::as_const(procedure.versions)) {
        if (version.origin == Author::Project && (undefinedHook || &version != &original)) {
            edits.removeDefinition(version);
        }
    }
    removeGeneratedJava(edits, app, procedure.signature);
    return edits.finish();
}

} // namespace snowdesk
