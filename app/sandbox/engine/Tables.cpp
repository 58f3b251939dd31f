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

// The words between CREATE [OR REPLACE] and the name.
bool isCreatedAs(const Statement& statement, std::string_view keyword)
{
    Reader opening(statement.source());
    opening.accept("CREATE OR REPLACE") || opening.accept("CREATE");
    return opening.accept(keyword);
}

QString readNumbering(Reader& reader)
{
    const bool bracketed = reader.accept('(');
    const qint64 start = bracketed || reader.accept("START") ? reader.integer() : 1;
    const qint64 step = reader.accept(',') || reader.accept("INCREMENT") ? reader.integer() : 1;
    if (bracketed) {
        reader.expect(')');
    }
    const bool ordered = !reader.accept("NOORDER") && reader.accept("ORDER");
    return QString("start %1 increment %2 %3").arg(start).arg(step).arg(ordered ? "order" : "noorder");
}

// A column can be named INDEX too, and then a type follows.
bool acceptIndex(Reader& reader)
{
    const bool named = reader.accept("INDEX") && !reader.name().isEmpty();
    Reader ahead = reader;
    return named && ahead.accept('(') && !ahead.name().isEmpty();
}

// False when `definition` is a column's.
bool readConstraint(QStringView definition, Object& table)
{
    Reader reader(definition);
    const QString name = reader.accept("CONSTRAINT") ? reader.identifier() : QString();
    if (reader.accept("PRIMARY KEY")) {
        int sequence = 0;
        for (const QStringView item : reader.list()) {
            requireColumns(table, {item});
            Column& column = *std::ranges::find(table.columns, Reader(item).identifier(), &Column::name);
            column.nullable = false;
            column.keySequence = ++sequence;
        }
        table.properties["constraint_name"] = name;
        reader.accept("RELY");
    } else if (reader.accept("UNIQUE") || (table["is_hybrid"] == "Y" && acceptIndex(reader))) {
        requireColumns(table, reader.list());
        table.properties["constraints"] += definition.toString() + QChar();
    } else {
        return false;
    }
    reader.expectEnd();
    return true;
}

} // namespace

Column readColumn(QStringView definition)
{
    Reader reader(definition);
    Column column{reader.identifier(), reader.dataType()};
    while (!reader.atEnd()) {
        if (reader.accept("NOT NULL")) {
            column.nullable = false;
        } else if (reader.accept("PRIMARY KEY")) {
            column.nullable = false;
            column.keySequence = 1;
        } else if (reader.accept("COMMENT")) {
            reader.literal();
        } else if (reader.accept("AS")) {
            column.expression = reader.list().value(0).toString();
        } else if (reader.accept("AUTOINCREMENT") || reader.accept("IDENTITY")) {
            column.numbering = readNumbering(reader);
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
        const auto column = std::ranges::find(table.columns, name, &Column::name);
        if (column == table.columns.end()) {
            refuseIdentifier(sql::quoteName(name));
        }
        if (!column->expression.isEmpty()) {
            refuseCompilation(2027, "42601", QString("Virtual column '%1' is invalid target.").arg(name));
        }
    }
}

QList<Column> primaryKeyOf(const Object& table)
{
    QList<Column> key = table.columns;
    key.removeIf([](const Column& column) { return column.keySequence == 0; });
    std::ranges::sort(key, {}, &Column::keySequence);
    return key;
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
    const bool iceberg = isCreatedAs(statement, "ICEBERG");
    table.properties = {{"kind", isCreatedAs(statement, "TRANSIENT") ? "TRANSIENT" : "TABLE"},
                        {"is_hybrid", isCreatedAs(statement, "HYBRID") ? "Y" : "N"},
                        {"is_iceberg", iceberg ? "Y" : "N"}};
    for (const QStringView definition : statement.list()) {
        if (!readConstraint(definition, table)) {
            table.columns.append(readColumn(definition));
        }
    }
    if (table["is_hybrid"] == "Y" && primaryKeyOf(table).isEmpty()) {
        refuseValue("none", "PRIMARY KEY, which a hybrid table needs");
    }
    readClustering(statement, table.properties);
    table.properties.insert(statement.options(
        iceberg ? "comment error_logging catalog external_volume base_location" : "comment error_logging"));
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
                    {"kind", column.expression.isEmpty() ? "" : "VIRTUAL"},
                    {"null?", column.nullable ? "Y" : "N"},
                    {"default", column.numbering.isEmpty() ? column.defaultValue
                                                           : "IDENTITY " + column.numbering.toUpper()},
                    {"primary key", column.keySequence > 0 ? "Y" : "N"},
                    {"expression", column.expression}});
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
                            {"default", column.defaultValue},
                            {"kind", column.expression.isEmpty() ? "" : "VIRTUAL_COLUMN"},
                            {"expression", column.expression},
                            {"autoincrement", column.numbering.toUpper()}});
            }
        }
    }
    return result;
}

Rows showPrimaryKeys(Statement& statement)
{
    Rows result = Rows::withColumns("created_on:time database_name schema_name table_name column_name "
                                    "key_sequence:number constraint_name comment");
    for (const Object* table : statement.catalog.under(Kind::Table, ShowFilter::read(statement).parent)) {
        Properties row = shownProperties(*table);
        // In the table's order: the documentation promises none.
        for (const Column& column : table->columns) {
            row.insert({{"table_name", table->path[2]},
                        {"column_name", column.name},
                        {"key_sequence", QString::number(column.keySequence)}});
            if (column.keySequence > 0) {
                result.add(row);
            }
        }
    }
    return result;
}

Rows createView(Statement& statement)
{
    Object view{Kind::View, statement.newPath(Kind::View)};
    const qsizetype nameEnd = statement.consumed();
    statement.parenthesized();
    view.properties = statement.options("comment");
    statement.expect("AS");
    resolveView(statement, view.path);
    view.properties.insert({{"is_secure", isCreatedAs(statement, "SECURE") ? "true" : "false"},
                            {"text", statement.source().toString()},
                            {"definition", statement.since(nameEnd).toString()}});
    return statement.created(view);
}

Rows createDynamicTable(Statement& statement)
{
    Object table{Kind::Table, statement.newPath(Kind::Table)};
    for (const QStringView definition : statement.parenthesized().value_or(QList<QStringView>())) {
        table.columns.append(readColumn(definition));
    }
    table.properties =
        statement.options("target_lag warehouse initialization_warehouse refresh_mode comment");
    statement.context.require(Kind::Warehouse, {table["warehouse"]});
    statement.context.require(Kind::Warehouse,
                              {table.properties.value("initialization_warehouse", table["warehouse"])});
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
