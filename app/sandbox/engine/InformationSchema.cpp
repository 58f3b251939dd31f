#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"
#include "app/sandbox/engine/Procedures.h"
#include "app/sandbox/engine/Sources.h"
#include "app/sandbox/engine/Tables.h"

namespace snowdesk::sandbox {
namespace {

constexpr qsizetype mostViewRows = 200'000;

// Narrows the objects read to those that the WHERE clause names, where it plainly requires them.
Path narrowed(Reader clause, const QString& database, const QString& prefix)
{
    Properties equalTo;
    while (!clause.atEnd()) {
        const sql::Token token = clause.take();
        if (token.is("OR") || token.is("NOT") || token.is('|')) {
            return {database};
        }
        if (clause.accept('=') && clause.peek().isString()) {
            equalTo.insert(token.text.toString().toUpper(), clause.literal());
        }
    }
    const Path path = {database, equalTo[prefix + "_SCHEMA"], equalTo[prefix + "_NAME"]};
    return path.mid(0, path.indexOf(QString()));
}

Properties identifyingColumns(const Object& object, const QString& prefix)
{
    return {{prefix + "_CATALOG", object.path[0]},
            {prefix + "_SCHEMA", object.path[1]},
            {prefix + "_NAME", object.path[2]},
            {prefix + "_OWNER", object["owner"]},
            {"CREATED", QString::number(object.created)},
            {"LAST_ALTERED", object.properties.value("last_altered", QString::number(object.created))}};
}

Properties typeColumns(const QString& dataType)
{
    const Properties type = typeDetails(dataType);
    const bool numeric = type["type"] == "FIXED";
    return {{"DATA_TYPE", type["type"] == "TEXT" ? "TEXT" : dataType.section('(', 0, 0)},
            {"CHARACTER_MAXIMUM_LENGTH", type["length"]},
            {"NUMERIC_PRECISION", numeric ? type["precision"] : ""},
            {"NUMERIC_SCALE", numeric ? type["scale"] : ""}};
}

void addTable(const Context&, const Object& table, Rows& view)
{
    Properties row = identifyingColumns(table, "TABLE");
    row.insert({{"ROW_COUNT", table["rows"]},
                {"BYTES", table["bytes"]},
                {"CLUSTERING_KEY", table["cluster_by"]},
                {"COMMENT", table["comment"]},
                {"IS_DYNAMIC", table["is_dynamic"] == "Y" ? "YES" : "NO"}});
    view.add(row);
}

void addColumns(const Context&, const Object& table, Rows& view)
{
    Properties row = identifyingColumns(table, "TABLE");
    int position = 0;
    for (const Column& column : table.columns) {
        row.insert(typeColumns(column.type));
        row.insert({{"COLUMN_NAME", column.name},
                    {"ORDINAL_POSITION", QString::number(++position)},
                    {"COLUMN_DEFAULT", column.defaultValue},
                    {"IS_NULLABLE", column.nullable ? "YES" : "NO"}});
        view.add(row);
    }
}

void addProcedure(const Context& context, const Object& procedure, Rows& view)
{
    const Properties details = procedureDetails(context, procedure);
    Properties row = identifyingColumns(procedure, "PROCEDURE");
    row.insert({{"ARGUMENT_SIGNATURE", details["signature"]},
                {"DATA_TYPE", details["returns"]},
                {"PROCEDURE_LANGUAGE", details["language"]},
                {"PROCEDURE_DEFINITION", details["body"]},
                {"COMMENT", procedure.procedure->comment},
                {"SECRETS", details["secrets"]},
                {"EXTERNAL_ACCESS_INTEGRATIONS", details["external_access_integrations"]},
                {"RUNTIME_VERSION", details["runtime_version"]},
                {"PACKAGES", details["packages"]}});
    view.add(row);
}

struct View {
    Kind kind = Kind::Table;
    void (*add)(const Context&, const Object&, Rows&) = nullptr;
    QString columns;
};

Properties historyRow(const Query& query)
{
    const bool running = query.end == 0;
    return {{"QUERY_ID", query.id},
            {"QUERY_TEXT", query.text},
            {"QUERY_TYPE", query.type},
            {"SESSION_ID", QString::number(query.session)},
            {"USER_NAME", userName},
            {"ROLE_NAME", query.role},
            {"WAREHOUSE_NAME", query.warehouse},
            {"WAREHOUSE_SIZE", query.warehouseSize},
            {"CLUSTER_NUMBER", query.warehouseSize.isEmpty() ? "" : "1"},
            {"QUERY_TAG", query.tag},
            {"EXECUTION_STATUS", running ? "RUNNING" : (query.error ? "FAILED_WITH_ERROR" : "SUCCESS")},
            {"ERROR_CODE", query.error ? QString::number(query.error->code) : ""},
            {"ERROR_MESSAGE", query.error.value_or(Error()).message},
            {"START_TIME", QString::number(query.start)},
            {"END_TIME", QString::number(query.end)},
            {"TOTAL_ELAPSED_TIME", QString::number(query.end - query.start)}};
}

struct HistoryFilter {
    qint64 from = 0;
    qint64 to = std::numeric_limits<qint64>::max();
    qint64 limit = 100;
    std::optional<qint64> session;
    std::optional<QString> warehouse;

    void set(const QString& name, const Value& value)
    {
        if (name == "END_TIME_RANGE_START") {
            from = asTime(value);
        } else if (name == "END_TIME_RANGE_END") {
            to = asTime(value);
        } else if (name == "RESULT_LIMIT") {
            limit = asInteger(value);
        } else if (name == "SESSION_ID" && session) {
            session = asInteger(value);
        } else if (name == "WAREHOUSE_NAME" && warehouse) {
            warehouse = asText(value);
        } else if (name != "INCLUDE_CLIENT_GENERATED_STATEMENT") {
            refuseIdentifier(name);
        }
    }

    // Session 0 is another user's.
    bool admits(const Query& query) const
    {
        const qint64 end = query.end == 0 ? now() : query.end;
        return query.session != 0 && end >= from && end <= to &&
               session.value_or(query.session) == query.session &&
               warehouse.value_or(query.warehouse) == query.warehouse;
    }
};

HistoryFilter readHistoryFilter(Statement& statement, const QString& function)
{
    constexpr qint64 week = qint64(7) * 86'400'000;
    HistoryFilter filter;
    if (function == "QUERY_HISTORY_BY_SESSION") {
        filter.session = statement.session.id;
    } else if (function == "QUERY_HISTORY_BY_WAREHOUSE") {
        filter.warehouse = statement.session.warehouse;
    } else if (function != "QUERY_HISTORY") {
        refuseUnsupported("the table function " + function);
    }
    const Arguments arguments = evaluateArguments(statement);
    if (!arguments.positional.isEmpty()) {
        refuseUnsupported("a table function's argument without its name");
    }
    for (const auto& [name, value] : arguments.named.asKeyValueRange()) {
        if (value.text) {
            filter.set(name, value);
        }
    }
    if (filter.limit < 1 || filter.limit > 10'000) {
        refuseValue(QString::number(filter.limit), "RESULT_LIMIT");
    }
    // A second's grace, for a range that this very statement began a week ago.
    if (arguments.named.contains("END_TIME_RANGE_START") &&
        filter.from < statement.record.start - week - 1000) {
        refuse(90057, "22023", "Cannot retrieve data from more than 7 days ago.");
    }
    return filter;
}

} // namespace

Rows informationView(const Statement& statement, const Path& view)
{
    static const QHash<QString, View> views = {
        {"TABLES",
         {Kind::Table, addTable,
          "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_OWNER TABLE_TYPE=BASE+TABLE CLUSTERING_KEY "
          "ROW_COUNT:number=0 BYTES:number=0 CREATED:time LAST_ALTERED:time COMMENT IS_DYNAMIC"}},
        {"COLUMNS",
         {Kind::Table, addColumns,
          "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION:number COLUMN_DEFAULT "
          "IS_NULLABLE DATA_TYPE CHARACTER_MAXIMUM_LENGTH:number "
          "NUMERIC_PRECISION:number NUMERIC_SCALE:number IS_IDENTITY=NO COMMENT"}},
        {"PROCEDURES",
         {Kind::Procedure, addProcedure,
          "PROCEDURE_CATALOG PROCEDURE_SCHEMA PROCEDURE_NAME PROCEDURE_OWNER ARGUMENT_SIGNATURE DATA_TYPE "
          "CHARACTER_MAXIMUM_LENGTH:number CHARACTER_OCTET_LENGTH:number "
          "NUMERIC_PRECISION:number NUMERIC_PRECISION_RADIX:number NUMERIC_SCALE:number PROCEDURE_LANGUAGE "
          "PROCEDURE_DEFINITION CREATED:time LAST_ALTERED:time COMMENT "
          "EXTERNAL_ACCESS_INTEGRATIONS SECRETS RUNTIME_VERSION PACKAGES INSTALLED_PACKAGES "
          "ARTIFACT_REPOSITORY OWNER_ROLE_TYPE=ROLE"}},
    };
    statement.context.require(Kind::Database, view.first(1));
    const View known = views[view[2]];
    if (!known.add) {
        refuseUnsupported("INFORMATION_SCHEMA." + view[2]);
    }
    Rows rows = Rows::withColumns(known.columns);
    for (const Object* object :
         statement.catalog.under(known.kind, narrowed(statement, view[0], kindName(known.kind).toUpper()))) {
        if (statement.context.sees(*object)) {
            known.add(statement.context, *object, rows);
        }
        if (rows.rows.size() > mostViewRows) {
            refuse(90030, "22000",
                   "Information schema query returned too much data. Please repeat query with more selective "
                   "predicates.");
        }
    }
    return rows;
}

Rows queryHistory(Statement& statement, const QString& function)
{
    if (statement.context.variables) {
        refuse(90234, "42601",
               "Stored procedure execution error: Requested information on the current user is not "
               "accessible in stored procedure.");
    }
    const HistoryFilter filter = readHistoryFilter(statement, function);
    Rows rows =
        Rows::withColumns("QUERY_ID QUERY_TEXT QUERY_TYPE SESSION_ID:number USER_NAME ROLE_NAME "
                          "WAREHOUSE_NAME WAREHOUSE_SIZE CLUSTER_NUMBER:number QUERY_TAG= EXECUTION_STATUS "
                          "ERROR_CODE:number ERROR_MESSAGE START_TIME:time END_TIME:time "
                          "TOTAL_ELAPSED_TIME:number ROWS_INSERTED:number=0 TRANSACTION_ID:number");
    if (filter.admits(statement.record)) {
        rows.add(historyRow(statement.record));
    }
    const auto& history = statement.context.account.history;
    for (auto query = history.rbegin(); query != history.rend() && rows.rows.size() < filter.limit; ++query) {
        if (filter.admits(*query)) {
            rows.add(historyRow(*query));
        }
    }
    return rows;
}

} // namespace snowdesk::sandbox
