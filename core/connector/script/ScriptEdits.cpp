#include "core/connector/script/ScriptEdits.h"

#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"

#include <algorithm>

namespace snowdesk {
namespace {

// A comment on the rest of a statement's line stays with that statement.
qsizetype pastTrailingComment(const QString& text, qsizetype position)
{
    const sql::Token next = sql::Lexer(QStringView(text).sliced(position)).next();
    return next.kind == sql::TokenKind::Comment && next.line == 1 ? position + next.end() : position;
}

// Where the line ends that separate a statement from the text before it begin, up to `lines` of them.
qsizetype beforeLineEnds(const QString& text, qsizetype position, int lines)
{
    for (; lines > 0 && QStringView(text).first(position).endsWith('\n'); --lines) {
        position -= QStringView(text).first(position).endsWith(u"\r\n") ? 2 : 1;
    }
    return position;
}

bool startsWithLineEnd(QStringView text)
{
    return text.isEmpty() || text.front() == '\n' || text.front() == '\r';
}

bool endsInLineComment(QStringView text)
{
    sql::Lexer lexer(text.sliced(text.lastIndexOf('\n') + 1));
    sql::Token last;
    for (sql::Token token = lexer.next(); token.kind != sql::TokenKind::End; token = lexer.next()) {
        last = token;
    }
    return last.kind == sql::TokenKind::Comment && !last.text.startsWith(u"/*");
}

QStringList grantStatements(const sql::Procedure& procedure, const QStringList& roles)
{
    QStringList statements;
    for (const QString& role : roles) {
        statements.append("GRANT USAGE ON PROCEDURE " + procedure.signature() + " TO APPLICATION ROLE " +
                          role);
    }
    statements.removeDuplicates();
    return statements;
}

// KEYWORD = value, by its offsets in the file.
struct Clause {
    qsizetype begin = 0;
    qsizetype valueBegin = 0;
    qsizetype end = 0;
};

std::optional<Clause> findClause(const SetupScript& script, const Span& statement, const char* keyword)
{
    sql::Cursor cursor(script.textOf(statement));
    const auto skip = [&] {
        if (!cursor.parenthesized()) {
            cursor.take();
        }
    };
    while (!cursor.atEnd()) {
        const qsizetype begin = cursor.peek().offset;
        if (!cursor.accept(keyword)) {
            skip();
        } else if (cursor.accept('=')) {
            const qsizetype valueBegin = cursor.peek().offset;
            skip();
            return Clause{statement.begin + begin, statement.begin + valueBegin,
                          statement.begin + cursor.consumed()};
        }
    }
    return std::nullopt;
}

} // namespace

void ScriptEdits::insertAfter(const Span& anchor, const QStringList& statements, int lineEnds)
{
    const SourceFile file = m_script.files[anchor.file];
    const QString block = QString(lineEnds, '\n') + statements.join(";\n");
    if (anchor.terminated()) {
        insert(file, pastTrailingComment(file.text, anchor.end), block + ';');
    } else {
        insert(file, anchor.end, ';' + block);
    }
}

void ScriptEdits::removeStatement(const Span& span, int lineEnds)
{
    const SourceFile file = m_script.files[span.file];
    const QStringView text = file.text;
    qsizetype begin = beforeLineEnds(file.text, span.begin, lineEnds);
    if (endsInLineComment(text.first(begin))) {
        // What follows on this line must not be pulled up into the comment.
        begin = startsWithLineEnd(text.sliced(span.end)) ? begin : span.begin;
    } else if (!span.terminated() && text.first(begin).endsWith(';')) {
        --begin; // a file that ended without a semicolon still does
    }
    replace(file, begin, span.end, {});
}

void ScriptEdits::rewrite(const Span& span, const QString& text)
{
    replace(m_script.files[span.file], span.begin, span.textEnd, text);
}

void ScriptEdits::redefine(const ProcedureVersion& version, const sql::Procedure& wanted)
{
    const sql::Procedure& written = version.procedure;
    sql::Procedure reachable = written;
    const auto clausesOf = [](auto& procedure) {
        return std::tie(procedure.runtimeVersion, procedure.packages, procedure.imports, procedure.handler);
    };
    const std::optional<Clause> handler = findClause(m_script, version.span, "HANDLER");
    if (handler) {
        clausesOf(reachable) = clausesOf(wanted);
    }
    if (reachable != wanted) {
        return rewrite(version.span, wanted.sql());
    }
    const auto change = [&](bool differs, const char* keyword, const QString& value) {
        if (!differs) {
            return;
        }
        const SourceFile& file = m_script.files[version.span.file];
        if (const std::optional<Clause> clause = findClause(m_script, version.span, keyword)) {
            replace(file, clause->valueBegin, clause->end, value);
        } else {
            insert(file, handler->begin, QString(keyword) + " = " + value + "\n    ");
        }
    };
    change(written.runtimeVersion != wanted.runtimeVersion, "RUNTIME_VERSION",
           sql::quoteString(wanted.runtimeVersion));
    change(written.packages != wanted.packages, "PACKAGES", sql::quoteStrings(wanted.packages));
    change(written.imports != wanted.imports, "IMPORTS", sql::quoteStrings(wanted.imports));
    change(written.handler != wanted.handler, "HANDLER", sql::quoteString(wanted.handler));
}

// Replacing a procedure drops what was attached to it, so an override goes before the first attachment.
Moment ScriptEdits::momentToOverride(const ProcedureVersion& replaced) const
{
    Moment latest = replaced.firstAltered.value_or(m_script.ownStatements.size());
    for (const Moment call : m_script.externalAccessCalls) {
        latest = call > replaced.moment ? std::min(latest, call) : latest;
    }
    return std::max(latest, replaced.moment + 1);
}

Status ScriptEdits::addDefinition(const sql::Procedure& procedure, const ProcedureVersion& replaced)
{
    const Moment moment = momentToOverride(replaced);
    if (moment > m_script.ownStatements.size()) {
        return fail("The manifest names one of the SDK's files as the setup script.",
                    "Give the app a setup script of its own that includes it.");
    }
    QStringList roles;
    for (const Grant& grant : replaced.grants) {
        if (grant.moment < moment) {
            roles.append(grant.role);
        }
    }
    insertAfter(m_script.ownStatements[moment - 1],
                QStringList{procedure.sql()} + grantStatements(procedure, roles));
    return {};
}

void ScriptEdits::addGrants(const ProcedureVersion& version, const QStringList& roles)
{
    if (!roles.isEmpty()) {
        insertAfter(version.span, grantStatements(version.procedure, roles), 1);
    }
}

void ScriptEdits::removeDefinition(const ProcedureVersion& version)
{
    const bool endsOpen = !version.adjoiningGrants.isEmpty() && !version.adjoiningGrants.last().terminated();
    Span definition = version.span;
    definition.textEnd =
        endsOpen ? definition.end : definition.textEnd; // so the semicolon before it goes too
    removeStatement(definition, 2);
    for (const Span& grant : version.adjoiningGrants) {
        removeStatement(grant, 1);
    }
}

void ScriptEdits::moveDefinition(const ProcedureVersion& version, Moment to)
{
    QStringList statements;
    for (const Span& span : QList{version.span} + version.adjoiningGrants) {
        statements.append(m_script.textOf(span).toString());
    }
    removeDefinition(version);
    insertAfter(m_script.ownStatements[to - 1], statements);
}

Span argumentsSpan(const SetupScript& script, const Span& statement)
{
    sql::Cursor cursor(script.textOf(statement));
    while (!cursor.atEnd() && !cursor.peek().is('(')) {
        cursor.take();
    }
    const qsizetype begin = statement.begin + cursor.peek().offset;
    cursor.parenthesized();
    const qsizetype end = statement.begin + cursor.consumed();
    return {statement.file, begin, end, end};
}

Span bodySpan(const SetupScript& script, const Span& statement)
{
    sql::Cursor cursor(script.textOf(statement));
    while (!cursor.atEnd() && !cursor.accept("AS")) {
        if (!cursor.accept("EXECUTE AS") && !cursor.parenthesized()) {
            cursor.take();
        }
    }
    return {statement.file, statement.begin + cursor.peek().offset, statement.textEnd, statement.textEnd};
}

} // namespace snowdesk
