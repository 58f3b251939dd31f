#include "app/sandbox/engine/Tables.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Expression.h"
#include "app/sandbox/engine/Show.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

QString dataTypeJson(const Column& column)
{
    Json type = {{"nullable", column.nullable}};
    const Properties details = typeDetails(column.type);
    for (const auto& [key, value] : details.asKeyValueRange()) {
        type[key.toStdString()] = key == "type" ? Json(value) : Json(value.toLongLong());
    }
    return toBytes(type);
}

void readClustering(Statement& statement, Properties& properties)
{
    if (statement.accept("CLUSTER BY")) {
        const qsizetype start = statement.peek().offset;
        statement.list();
        properties["cluster_by"] = "LINEAR" + statement.since(start).toString();
        properties["automatic_clustering"] = "ON";
    }
}

} // namespace

Column readColumn(QStringView definition)
{
    Reader reader(definition);
    Column column{reader.identifier(), reader.dataType()};
    while (!reader.atEnd()) {
        if (reader.accept("NOT NULL") || reader.accept("PRIMARY KEY")) {
            column.nullable = false;
        } else if (reader.accept("COMMENT")) {
            reader.literal();
        } else {
            reader.expect("DEFAULT");
            const qsizetype start = reader.peek().offset;
            readExpression(reader);
            column.defaultValue = reader.since(start).toString();
        }
    }
    return column;
}

void requireColumns(const Object& table, const QList<QStringView>& list)
{
    for (const QStringView item : list) {
        Reader reader(item);
        const QString name = reader.identifier();
        reader.expectEnd();
        if (std::ranges::find(table.columns, name, &Column::name) == table.columns.end()) {
            refuseIdentifier(sql::quoteName(name));
        }
    }
}

Properties typeDetails(const QString& dataType)
{
    const QString name = dataType.section('(', 0, 0);
    const QStringList size = dataType.section('(', 1).remove(')').split(',');
    if (name == "NUMBER") {
        return {{"type", "FIXED"}, {"precision", size[0]}, {"scale", size[1]}};
    }
    if (name == "VARCHAR" || name == "BINARY") {
        return {{"type", name == "BINARY" ? name : "TEXT"}, {"length", size[0]}};
    }
    if (name.startsWith("TIME")) {
        return {{"type", name}, {"precision", "0"}, {"scale", size[0]}};
    }
    return {{"type", name == "FLOAT" ? "REAL" : name}};
}

Rows createTable(Statement& statement)
{
    Object table{Kind::Table, statement.newPath(Kind::Table)};
    for (const QStringView definition : statement.list()) {
        table.columns.append(readColumn(definition));
    }
    readClustering(statement, table.properties);
    table.properties.insert(statement.options("comment error_logging"));
    return statement.created(table);
}

Rows alterTable(Statement& statement)
{
    Object table = statement.existing(Kind::Table);
    if (statement.accept("ADD COLUMN")) {
        table.columns.append(readColumn(statement.rest()));
        statement.takeRest();
    } else if (statement.accept("SET")) {
        table.properties.insert(statement.options("comment error_logging"));
    } else {
        readClustering(statement, table.properties);
    }
    statement.expectEnd();
    statement.catalog.put(table);
    return Rows::status();
}

Rows describeTable(Statement& statement)
{
    Rows result = Rows::withColumns(
        "name type kind=COLUMN null? default primary+key=N unique+key=N check expression comment");
    for (const Column& column : statement.existing(Kind::Table).columns) {
        result.add({{"name", column.name},
                    {"type", column.type},
                    {"null?", column.nullable ? "Y" : "N"},
                    {"default", column.defaultValue}});
    }
    return result;
}

Rows showColumns(Statement& statement)
{
    const ShowFilter filter = ShowFilter::read(statement);
    Rows result = Rows::withColumns("table_name schema_name column_name data_type null? default= kind=COLUMN "
                                    "expression= comment= database_name autoincrement=");
    for (const Object* table : statement.catalog.under(Kind::Table, filter.parent)) {
        for (const Column& column : table->columns) {
            if (result.rows.size() < showRowLimit && filter.admits(column.name)) {
                result.add({{"database_name", table->path[0]},
                            {"schema_name", table->path[1]},
                            {"table_name", table->path[2]},
                            {"column_name", column.name},
                            {"data_type", dataTypeJson(column)},
                            {"null?", column.nullable ? "true" : "NOT_NULL"},
                            {"default", column.defaultValue}});
            }
        }
    }
    return result;
}

Rows createDynamicTable(Statement& statement)
{
    Object table{Kind::Table, statement.newPath(Kind::Table)};
    for (const QStringView definition : statement.parenthesized().value_or(QList<QStringView>())) {
        table.columns.append(readColumn(definition));
    }
    table.properties = statement.options("target_lag warehouse refresh_mode comment");
    statement.context.require(Kind::Warehouse, {table["warehouse"]});
    statement.expect("AS");
    statement.takeRest();
    table.properties.insert({{"is_dynamic", "Y"}, {"text", statement.source().toString()}});
    return statement.created(table);
}

Rows alterDynamicTable(Statement& statement)
{
    const Object& table = statement.existing(Kind::Table);
    if (table["is_dynamic"] != "Y") {
        refuseCompilation(2203, "42601",
                          "Object found is of type 'TABLE', not specified type 'DYNAMIC_TABLE'.");
    }
    statement.expect("SET");
    const Properties changed = statement.options("warehouse target_lag comment");
    statement.expectEnd();
    statement.context.require(Kind::Warehouse, {changed.value("warehouse", table["warehouse"])});
    statement.catalog.update(table, changed);
    return Rows::status();
}

} // namespace snowdesk::sandbox
