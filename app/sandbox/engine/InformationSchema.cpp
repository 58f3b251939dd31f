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

} // namespace snowdesk::sandbox
