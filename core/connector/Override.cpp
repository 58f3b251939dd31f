#include "core/connector/Override.h"

#include "core/connector/ScriptEdits.h"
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

// With part of the script unread, there is no telling which definition is last or where a new one belongs.
Result<const AppProcedure*> editable(const NativeApp& app, const QString& signature)
{
    if (Status readable = firstError(app.script.diagnostics); !readable) {
        readable.error().hint += " Overrides can be edited once the whole script can be read.";
        return fail(readable.error());
    }
    return app.script.find(signature);
}

sql::Procedure withSqlBody(const sql::Procedure& original, const QString& body)
{
    return {.name = original.name,
            .arguments = original.arguments,
            .secure = original.secure,
            .returns = original.returns,
            .comment = original.comment,
            .executeAs = original.executeAs,
            .body = body};
}

qsizetype bodyOffset(QStringView statement)
{
    sql::Cursor cursor(statement);
    while (!cursor.atEnd() && !cursor.accept("AS")) {
        if (!cursor.accept("EXECUTE AS") && !cursor.parenthesized()) {
            cursor.take();
        }
    }
    return cursor.peek().offset;
}

FileEdit changeInPlace(const ScriptFile& file, const ProcedureVersion& version, const QString& body)
{
    const Span& span = version.span;
    if (version.procedure.language != u"SQL") {
        sql::Procedure changed = withSqlBody(version.procedure, body);
        changed.onExisting = version.procedure.onExisting;
        changed.copyGrants = version.procedure.copyGrants;
        return replaceText(file, span.begin, span.textEnd, changed.sql());
    }
    const qsizetype offset = bodyOffset(QStringView(file.text).first(span.textEnd).sliced(span.begin));
    return replaceText(file, span.begin + offset, span.textEnd, sql::quoteBody(body));
}

// Replacing a procedure drops what was attached to it, so an override goes before the first attachment.
Moment momentToOverride(const SetupScript& script, const ProcedureVersion& version)
{
    Moment latest = version.firstAltered.value_or(script.ownStatements.size());
    for (const Moment call : script.externalAccessCalls) {
        latest = call > version.moment ? std::min(latest, call) : latest;
    }
    return std::max(latest, version.moment + 1);
}

Result<FileEdit> addOverride(const SetupScript& script, const ProcedureVersion& version,
                             const sql::Procedure& replacement)
{
    const Moment moment = momentToOverride(script, version);
    if (moment > script.ownStatements.size()) {
        return fail("The manifest names one of the SDK's files as the setup script.",
                    "Give the app a setup script of its own that includes it.");
    }
    QStringList statements = {replacement.sql()};
    for (const Grant& grant : version.grants) {
        if (grant.moment < moment) {
            statements.append("GRANT USAGE ON PROCEDURE " + replacement.signature() +
                              " TO APPLICATION ROLE " + grant.role);
        }
    }
    statements.removeDuplicates();
    const Span& anchor = script.ownStatements[moment - 1];
    return insertStatements(script.files[anchor.file], anchor, statements);
}

} // namespace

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

Status checkBody(const QString& body, const QString& path)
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

Result<FileEdits> overrideWithSql(const NativeApp& app, const QString& signature, const QString& body)
{
    TRY_LET(procedure, editable(app, signature));
    TRY(checkBody(body));
    const ProcedureVersion& version = procedure->inEffect();
    const QString text = withoutBlankEnds(body);
    const QString framed = '\n' + text + '\n';
    if (version.origin != Origin::Project) {
        TRY_LET(edit, addOverride(app.script, version, withSqlBody(version.procedure, framed)));
        return FileEdits{edit};
    }
    if (version.procedure.language == u"SQL" && startingBody(version) == text) {
        return FileEdits();
    }
    return FileEdits{changeInPlace(app.script.files[version.span.file], version, framed)};
}

Result<FileEdits> resetOverride(const NativeApp& app, const QString& signature)
{
    TRY_LET(procedure, editable(app, signature));
    const QList<ProcedureVersion>& versions = procedure->versions;
    if (versions.size() == 1 && versions.first().origin == Origin::Project) {
        return fail(procedure->signature +
                        " is the project's own procedure, so it has no default to return to.",
                    {}, app.script.placeOf(versions.first()));
    }
    QMap<QString, QList<QList<Span>>> groupsByFile;
    for (qsizetype index = versions.size() - 1; index > 0 && versions[index].origin == Origin::Project;
         --index) {
        const ProcedureVersion& version = versions[index];
        QList<QList<Span>>& groups = groupsByFile[version.span.file];
        // A file that is included twice runs the same statement twice.
        if (std::ranges::none_of(
                groups, [&](const auto& group) { return group.first().begin == version.span.begin; })) {
            groups.append(QList{version.span} + version.adjoiningGrants);
        }
    }
    FileEdits edits;
    for (const auto& [file, groups] : groupsByFile.asKeyValueRange()) {
        edits.append(removeStatements(app.script.files[file], groups));
    }
    return edits;
}

} // namespace snowdesk
