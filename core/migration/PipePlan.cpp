#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/migration/Pipes.h"
#include "core/sql/Cursor.h"
#include "core/streaming/Discovery.h"

#include <QSet>

namespace snowdesk::migration {
namespace {

using PipeKind = PipeChoice::Kind;

struct NeededGrant {
    QString privilege;
    QString kind;
    QString object;

    QString showSql() const { return "SHOW GRANTS ON " + kind + ' ' + object; }
};

bool createsPipe(const TableProgress& table)
{
    return table.pipe->kind == PipeKind::ByName || table.pipe->kind == PipeKind::Transform;
}

QString showPipesSql(const TableProgress& table)
{
    return "SHOW PIPES IN SCHEMA " + table.table.schemaSql();
}

QList<NeededGrant> neededGrants(const TableProgress& table)
{
    if (table.pipe->role.isEmpty()) {
        return {};
    }
    QList<NeededGrant> grants = {{"USAGE", "DATABASE", sql::quoteName(table.table.database)},
                                 {"USAGE", "SCHEMA", table.table.schemaSql()},
                                 {"INSERT", "TABLE", table.table.sql()}};
    if (table.pipe->kind != PipeKind::Default) {
        grants.append({"OPERATE", "PIPE", table.pipeName().sql()});
    }
    return grants;
}

bool holds(const ResultSet& grants, const QString& privilege, const QString& role)
{
    for (qsizetype row = 0; row < grants.rows.size(); ++row) {
        const QString held = grants.value(row, u"privilege");
        const QString grantee = grants.value(row, u"grantee_name");
        if ((held == privilege || held == u"OWNERSHIP") && grants.value(row, u"granted_to") == u"ROLE" &&
            (grantee == role || grantee == sql::quoteName(role))) {
            return true;
        }
    }
    return false;
}

// So that spacing, comments and the case of keywords make no difference.
QStringList wordsOf(const QString& statement)
{
    QStringList words;
    for (sql::Cursor cursor(statement); !cursor.atEnd();) {
        const sql::Token token = cursor.take();
        words.append(token.kind == sql::TokenKind::Word ? token.text.toString().toUpper()
                                                        : token.text.toString());
    }
    words.removeAll(";");
    return words;
}

bool streamsIntoTable(const QString& definition, const TableProgress& table)
{
    return streaming::copyTarget(definition, table.pipeName()) == table.table &&
           wordsOf(definition).contains("DATA_SOURCE");
}

// Why the pipe that the account has, or lacks, cannot serve.
std::optional<Error> misfit(const TableProgress& table, const Definition& live)
{
    const QString pipe = table.pipeName().sql();
    if (!live) {
        return table.pipe->kind == PipeKind::Existing
                   ? std::optional(Error{pipe + " does not exist, or the role cannot see it."})
                   : std::nullopt;
    }
    if (!streamsIntoTable(*live, table)) {
        return Error{pipe + " exists and is not a streaming pipe into " + table.table.sql() + '.',
                     "Choose another name."};
    }
    if (createsPipe(table) && wordsOf(*live) != wordsOf(copyStatement(table)) &&
        wordsOf(*live) != wordsOf(copyStatement(table, KeyLookup::GetIgnoreCase))) {
        return Error{pipe + " exists with another definition. Replacing it would lose its offsets.",
                     "Choose another name, or use it as an existing pipe."};
    }
    return {};
}

// It has no undo: once writers use the pipe, dropping it would lose their offsets.
Step createStep(const TableProgress& table)
{
    const sql::ObjectName pipe = table.pipeName();
    const Probe probe{showPipesSql(table), pipe.name, {"definition"}};
    const QString copy = copyStatement(table);
    return {.object = pipe.sql(),
            .reason = "The high-performance SDK writes to " + table.table.name + " through this pipe.",
            .sql = "CREATE PIPE " + pipe.sql() + " AS\n" + copy,
            .after = probe.definition({copy}),
            .probe = probe};
}

Step grantStep(const NeededGrant& grant, const QString& role)
{
    const QString right = grant.privilege + " ON " + grant.kind + ' ' + grant.object;
    return {.object = grant.object,
            .action = Action::Grant,
            .reason = "Writers that stream as " + role + " need " + grant.privilege + '.',
            .sql = "GRANT " + right + " TO ROLE " + sql::quoteName(role),
            .undoSql = "REVOKE " + right + " FROM ROLE " + sql::quoteName(role),
            .after = right + '\n'};
}

} // namespace

Plan planPipe(const TableProgress& table, const LivePipes& listings)
{
    const ResultSet pipes = listings.value(showPipesSql(table));
    const auto row =
        table.pipe->kind == PipeKind::Default ? std::nullopt : pipes.rowNamed(table.pipeName().name);
    const Definition live = row ? Definition(pipes.value(*row, u"definition")) : Definition();
    Plan plan;
    // Without any listing this is a preview, which takes an existing pipe on trust.
    if (const auto error = listings.isEmpty() ? std::nullopt : misfit(table, live)) {
        plan.diagnostics.append(Diagnostic::from("migration-pipe", *error));
        plan.diagnostics.last().object = table.table.sql();
        return plan;
    }
    QList<qsizetype> creation;
    if (live) {
        plan.unchanged.append(table.pipeName().sql());
    } else if (createsPipe(table)) {
        creation.append(plan.add(createStep(table)));
    }
    for (const NeededGrant& grant : neededGrants(table)) {
        if (!holds(listings.value(grant.showSql()), grant.privilege, table.pipe->role)) {
            Step step = grantStep(grant, table.pipe->role);
            step.needs = grant.kind == u"PIPE" ? creation : QList<qsizetype>();
            plan.add(step);
        }
    }
    return plan;
}

Status readPipes(LivePipes& live, const QList<TableProgress>& tables, Connection& connection,
                 const std::stop_token& stop)
{
    QStringList statements;
    for (const TableProgress& table : tables) {
        if (table.pipe->kind != PipeKind::Default) {
            statements.append(showPipesSql(table));
        }
        for (const NeededGrant& grant : neededGrants(table)) {
            statements.append(grant.showSql());
        }
    }
    statements.removeDuplicates();
    statements.removeIf([&](const QString& statement) { return live.contains(statement); });
    TRY_LET(answers, mapParallel(statements, connection.width(), [&](const QString& statement) {
                return unlessMissing(connection.read(statement, stop));
            }));
    for (qsizetype index = 0; index < statements.size(); ++index) {
        live.insert(statements[index], answers[index].value_or(ResultSet()));
    }
    return {};
}

QString pipeScript(const TableProgress& table)
{
    return table.pipe ? planPipe(table, {}).script()->trimmed() : QString();
}

QList<TableProgress> awaitingPipes(const Progress& progress, const QString& account)
{
    QList<TableProgress> tables = progress.tables.values();
    tables.removeIf([&](const TableProgress& table) {
        const Event* passage = table.passage(Phase::Pipe);
        const bool forced = passage && passage->kind == Event::Kind::Forced && table.phase != Phase::Done;
        return !table.pipe || (table.phase != Phase::Pipe && !forced) || table.belongsElsewhere(account);
    });
    return tables;
}

Plan planPipes(const QList<TableProgress>& tables, const LivePipes& live)
{
    Plan all;
    QSet<QString> planned;
    for (const TableProgress& table : tables) {
        Plan plan = planPipe(table, live);
        // Tables share their database's and schema's grants. Only the first step is ever needed by another.
        plan.steps.removeIf([&](const PlannedStep& step) { return planned.contains(step.withText().sql); });
        for (const PlannedStep& step : plan.steps) {
            planned.insert(step.withText().sql);
        }
        all.append(std::move(plan));
    }
    return all;
}

} // namespace snowdesk::migration
