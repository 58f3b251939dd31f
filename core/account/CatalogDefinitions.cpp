#include "core/account/CatalogDefinitions.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"
#include "core/sql/Procedure.h"
#include "core/sql/Splitter.h"

#include <QHash>

namespace snowdesk {
namespace {

// A lost connection is a failure. A refusal only means that this cannot be known.
Result<std::optional<ResultSet>> readIfAllowed(Connection& connection, const QString& sql,
                                               const std::stop_token& stop)
{
    auto result = connection.read(sql, stop);
    if (result) {
        return std::move(*result);
    }
    if (isCancelled(result.error()) || isUnanswered(result.error()) || isExpired(result.error())) {
        return fail(result.error());
    }
    return std::nullopt;
}

Result<std::optional<QString>> readDdlOf(Connection& connection, const QString& kind, const QString& name,
                                         const std::stop_token& stop)
{
    TRY_LET(ddl, readIfAllowed(connection,
                               "SELECT GET_DDL('" + kind + "', " + sql::quoteString(name) + ", TRUE)", stop));
    return ddl ? std::optional(ddl->firstValue()) : std::nullopt;
}

// What follows the name of a table in its CREATE statement.
void takeTableBody(sql::Cursor& cursor, CatalogObject& table)
{
    // A clustering key may come first, in parentheses of its own.
    if (cursor.accept("CLUSTER BY")) {
        cursor.accept("LINEAR");
        cursor.parenthesized();
    }
    QStringList columns;
    QStringList key;
    for (const QStringView definition : cursor.parenthesized().value_or(QList<QStringView>())) {
        sql::Cursor item(definition);
        if (item.accept("CONSTRAINT")) {
            item.name();
        }
        if (item.accept("PRIMARY KEY")) {
            for (const QStringView column : item.parenthesized().value_or(QList<QStringView>())) {
                key.append(sql::quoteName(sql::Cursor(column).name()));
            }
        } else if (!item.accept("UNIQUE") && !item.accept("FOREIGN KEY") && !item.accept("CHECK")) {
            columns.append(sql::quoteName(item.name()));
        }
    }
    table.columns = columns;
    table.primaryKey = key;
}

using ObjectsByName = QHash<QString, CatalogObject*>;

void takeDefinition(QStringView statement, ObjectsByName& undefined)
{
    sql::Cursor cursor(statement);
    if (cursor.accept("CREATE OR REPLACE TABLE") || cursor.accept("CREATE OR REPLACE TRANSIENT TABLE")) {
        if (CatalogObject* table = undefined.take(sql::quoteName(cursor.name()))) {
            takeTableBody(cursor, *table);
        }
    } else if (sql::createsProcedure(statement) && !statement.contains(generatedComment)) {
        auto procedure = sql::parseProcedure(statement);
        if (CatalogObject* object = procedure ? undefined.take(procedure->signature()) : nullptr) {
            procedure->body = QString();
            object->declaration = procedure->sql();
        }
    }
}

Status readOneDefinition(Connection& connection, CatalogObject& object, const std::stop_token& stop)
{
    if (object.type == ObjectType::Procedure) {
        TRY_LET(ddl, readDdlOf(connection, "PROCEDURE", object.fullName(), stop));
        object.declaration = ddl ? sql::split(*ddl).statements.value(0).text.toString() : QString();
        return {};
    }
    TRY_LET(shown, readIfAllowed(connection, "SHOW COLUMNS IN TABLE " + object.name.sql(), stop));
    QStringList columns;
    for (qsizetype row = 0; shown && row < shown->rows.size(); ++row) {
        columns.append(sql::quoteName(shown->value(row, u"column_name")));
    }
    object.columns = columns;
    return {};
}

} // namespace

Result<std::optional<QString>> readSchemaDdl(Connection& connection, const QString& schema,
                                             const std::stop_token& stop)
{
    return readDdlOf(connection, "SCHEMA", schema, stop);
}

bool listProceduresIn(const QString& ddl, Catalog& catalog)
{
    const sql::SplitScript split = sql::split(ddl);
    Catalog listed;
    for (const sql::Statement& statement : split.statements) {
        if (!sql::createsProcedure(statement.text)) {
            continue;
        }
        const auto procedure = sql::parseProcedure(statement.text);
        if (!procedure || procedure->name.size() != 3 || split.problem) {
            return false;
        }
        const QString signature = procedure->signature();
        if (procedure->comment == generatedComment) {
            listed.generated.append(signature);
        } else {
            listed.objects.append({.name = {procedure->name[0], procedure->name[1], procedure->name[2]},
                                   .type = ObjectType::Procedure,
                                   .arguments = signature.sliced(signature.lastIndexOf('('))});
        }
    }
    catalog = listed;
    return true;
}

Status readDefinitions(Connection& connection, QList<CatalogObject>& inSchema, const std::stop_token& stop)
{
    ObjectsByName undefined;
    for (CatalogObject& object : inSchema) {
        if (object.type == ObjectType::Table || object.type == ObjectType::Procedure) {
            undefined.insert(object.fullName(), &object);
        }
    }
    if (undefined.isEmpty()) {
        return {};
    }
    TRY_LET(ddl, readSchemaDdl(connection, inSchema.first().name.schemaSql(), stop));
    const QString script = ddl.value_or(QString());
    for (const sql::Statement& statement : sql::split(script).statements) {
        takeDefinition(statement.text, undefined);
    }
    const QList<CatalogObject*> rest = undefined.values();
    return forEachIndex(rest.size(), connection.width(),
                        [&](qsizetype index) { return readOneDefinition(connection, *rest[index], stop); });
}

} // namespace snowdesk
