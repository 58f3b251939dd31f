#include "app/sandbox/engine/Engine.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Scripting.h"
#include "core/sql/Splitter.h"

#include <QUuid>

#include <span>

namespace snowdesk::sandbox {
namespace {

constexpr size_t historyLimit = 100'000;
constexpr int deepestCall = 16;

struct Command {
    std::string_view keywords;
    Rows (*run)(Statement&);
    const char* type; // as query history names it
};

constexpr Command creations[] = {
    {"PROCEDURE", createProcedure, "CREATE"},
    {"SECURE PROCEDURE", createProcedure, "CREATE"},
    {"ROLE", createRole, "CREATE_ROLE"},
    {"WAREHOUSE", createWarehouse, "CREATE"},
    {"DATABASE", createDatabase, "CREATE"},
    {"SCHEMA", createSchema, "CREATE"},
    {"TABLE", createTable, "CREATE_TABLE"},
    {"TRANSIENT TABLE", createTable, "CREATE_TABLE"},
    {"HYBRID TABLE", createTable, "CREATE_TABLE"},
    {"ICEBERG TABLE", createTable, "CREATE_TABLE"},
    {"DYNAMIC TABLE", createDynamicTable, "CREATE"},
    {"VIEW", createView, "CREATE_VIEW"},
    {"SECURE VIEW", createView, "CREATE_VIEW"},
    {"STREAMLIT", createStreamlit, "CREATE"},
    {"TASK GRAPH", createTaskGraph, "CREATE"},
    {"TASK", createTask, "CREATE_TASK"},
    {"PIPE", createPipe, "CREATE"},
    {"STAGE", createStage, "CREATE"},
    {"APPLICATION PACKAGE", createPackage, "CREATE"},
    {"APPLICATION", createApplication, "CREATE"},
};

constexpr Command commands[] = {
    {"SELECT", select, "SELECT"},
    {"SHOW CHANNELS", showChannels, "SHOW"},
    {"SHOW COLUMNS", showColumns, "SHOW"},
    {"SHOW GRANTS", showGrants, "SHOW"},
    {"SHOW PARAMETERS", showParameters, "SHOW"},
    {"SHOW PRIMARY KEYS", showPrimaryKeys, "SHOW"},
    {"SHOW REFERENCES", showReferences, "SHOW"},
    {"SHOW VERSIONS", showVersions, "SHOW"},
    {"SHOW RELEASE CHANNELS", showReleaseChannels, "SHOW"},
    {"SHOW", show, "SHOW"},
    {"USE", use, "USE"},
    {"CALL", call, "CALL"},
    {"EXECUTE IMMEDIATE", executeImmediate, "UNKNOWN"},
    {"EXECUTE TASK", executeTask, "EXECUTE_TASK"},
    {"INSERT", changeRows, "INSERT"},
    {"MERGE", changeRows, "MERGE"},
    {"UPDATE", changeRows, "UPDATE"},
    {"DELETE", changeRows, "DELETE"},
    {"TRUNCATE", changeRows, "TRUNCATE_TABLE"},
    {"EXPLAIN", explain, "EXPLAIN"},
    {"BEGIN", beginTransaction, "BEGIN_TRANSACTION"},
    {"START TRANSACTION", beginTransaction, "BEGIN_TRANSACTION"},
    {"COMMIT", endTransaction, "COMMIT"},
    {"ROLLBACK", endTransaction, "ROLLBACK"},
    {"ALTER SESSION", alterSession, "ALTER_SESSION"},
    {"ALTER PROCEDURE", alterProcedure, "ALTER"},
    {"ALTER TABLE", alterTable, "ALTER"},
    {"ALTER DYNAMIC TABLE", alterDynamicTable, "ALTER"},
    {"ALTER TASK", alterTask, "ALTER"},
    {"ALTER APPLICATION PACKAGE", alterPackage, "ALTER"},
    {"ALTER APPLICATION", alterApplication, "ALTER"},
    {"DROP", drop, "DROP"},
    {"GRANT", grant, "GRANT"},
    {"REVOKE", revoke, "REVOKE"},
    {"LS", listFiles, "LIST_FILES"},
    {"LIST", listFiles, "LIST_FILES"},
    {"PUT", putFiles, "PUT_FILES"},
    {"GET", getFiles, "GET_FILES"},
    {"RM", removeFiles, "REMOVE_FILES"},
    {"REMOVE", removeFiles, "REMOVE_FILES"},
};

constexpr Command descriptions[] = {
    {"PROCEDURE", describeProcedure, "DESCRIBE"},
    {"TABLE", describeTable, "DESCRIBE"},
    {"APPLICATION PACKAGE", describePackage, "DESCRIBE"},
    {"APPLICATION", describeApplication, "DESCRIBE"},
};

Rows runOneOf(std::span<const Command> known, Statement& statement)
{
    for (const Command& command : known) {
        if (statement.accept(command.keywords)) {
            statement.record.type = command.type;
            return command.run(statement);
        }
    }
    statement.unexpected();
}

Rows dispatch(Statement& statement)
{
    if (isBlock(statement.source())) {
        return anonymousBlock(statement);
    }
    if (statement.accept("DESC") || statement.accept("DESCRIBE")) {
        return runOneOf(descriptions, statement);
    }
    if (!statement.accept("CREATE")) {
        return runOneOf(commands, statement);
    }
    if (statement.accept("OR REPLACE")) {
        statement.onExisting = sql::OnExisting::Replace;
    } else if (sql::createsProcedure(statement.source())) {
        statement.accept("OR ALTER");
    }
    statement.session.transactionDepth.reset();
    return runOneOf(creations, statement);
}

QStringView onlyStatement(const QString& text)
{
    if (text.contains(QChar())) {
        refuseCompilation(
            1003, "42000",
            QString("parse error at position %1 near a NUL character.").arg(text.indexOf(QChar())));
    }
    const sql::SplitScript script = sql::split(text);
    if (script.problem) {
        refuseSyntax(*script.problem);
    }
    if (script.statements.isEmpty()) {
        refuseCompilation(900, "42000", "Empty SQL statement.");
    }
    if (script.statements.size() > 1) {
        refuse(8, "0A000",
               QString("Actual statement count %1 did not match the desired statement count 1.")
                   .arg(script.statements.size()));
    }
    return script.statements.first().text;
}

Query startQuery(const Session& session, const QString& text)
{
    return {.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
            .text = text,
            .type = "UNKNOWN",
            .session = session.id,
            .role = session.role,
            .warehouse = session.warehouse,
            .tag = session.parameters.value("query_tag"),
            .start = now()};
}

void finishQuery(Account& account, Session& session, Query query)
{
    query.end = now();
    session.lastQueryId = query.id;
    account.history.push_back(std::move(query));
    if (account.history.size() > historyLimit) {
        account.history.pop_front();
    }
}

} // namespace

Rows execute(const Context& context, const QString& text)
{
    Query record = startQuery(context.session, text);
    record.nested = context.depth > 0;
    try {
        if (const auto fault = trigger(context.account.faults, Fault::Effect::Fail, text)) {
            throw Error(fault->error);
        }
        if (context.depth > deepestCall) {
            refuseUnsupported(QString("calls nested more than %1 deep").arg(deepestCall));
        }
        Statement statement(context, onlyStatement(text), record);
        Rows rows = dispatch(statement);
        statement.expectEnd();
        finishQuery(context.account, context.session, record);
        return rows;
    } catch (const Error& error) {
        record.error = error;
        finishQuery(context.account, context.session, record);
        throw;
    }
}

Result<Rows> runStatement(Account& account, Session& session, const QString& text)
{
    Result<Rows> result;
    try {
        result = execute({account, session}, text);
    } catch (const Error& error) {
        result = fail(error);
    }
    TRY(account.catalog.commit());
    return result;
}

void recordFailure(Account& account, Session& session, const QString& text, const Error& error)
{
    Query record = startQuery(session, text);
    record.error = error;
    finishQuery(account, session, record);
}

} // namespace snowdesk::sandbox
