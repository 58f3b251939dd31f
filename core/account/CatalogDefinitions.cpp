#include "core/account/CatalogDefinitions.h"

#include "core/account/AccountErrors.h"
#include "core/account/SchemaDdl.h"
#include "core/account/TableColumns.h"
#include "core/base/Parallel.h"
#include "core/sql/Literals.h"
#include "core/sql/Procedure.h"
#include "core/sql/Splitter.h"

#include <QHash>

#include <map>

namespace snowdesk {
namespace {

using ObjectsByName = QHash<QString, CatalogObject*>;

void takeDefinition(QStringView statement, ObjectsByName& undefined)
{
    if (const auto columns = TableColumns::fromDdl(statement)) {
        if (CatalogObject* table = undefined.take(columns->table)) {
            columns->storeIn(*table);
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
        const QString select =
            "SELECT GET_DDL('PROCEDURE', " + sql::quoteString(object.fullName()) + ", TRUE)";
        TRY_LET(reply, unlessRefused(connection.read(select, stop)));
        const QString ddl = reply ? reply->firstValue() : QString();
        object.declaration = sql::split(ddl).statements.value(0).text.toString();
        return {};
    }
    TRY_LET(columns, TableColumns::read(connection, object.name.sql(), stop));
    columns.storeIn(object);
    return {};
}

} // namespace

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
        if (procedure->comment.startsWith(generatedComment)) {
            listed.generated.append(signature);
        } else {
            listed.objects.append({.name = {procedure->name[0], procedure->name[1], procedure->name[2]},
                                   .type = ObjectType::Procedure,
                                   .arguments = signature.sliced(sql::argumentsStart(signature))});
        }
    }
    catalog.objects = listed.objects;
    catalog.generated = listed.generated;
    return true;
}

Status readDefinitions(Connection& connection, Catalog& catalog, const std::stop_token& stop)
{
    std::map<QString, ObjectsByName> undefined;
    QMap<QString, qsizetype> sizes;
    for (CatalogObject& object : catalog.objects) {
        if (object.type == ObjectType::Table || object.type == ObjectType::Procedure) {
            const QString schema = object.name.schemaSql();
            undefined[schema].insert(object.fullName(), &object);
            ++sizes[schema];
        }
    }
    TRY(readSchemaDdls(connection, sizes, stop, [&](const QString& schema, const SchemaDdl& ddl) {
        const QString script = ddl.value_or(QString());
        for (const sql::Statement& statement : sql::split(script).statements) {
            takeDefinition(statement.text, undefined.at(schema));
        }
        return Status();
    }));
    QList<CatalogObject*> left;
    for (const auto& [schema, objects] : undefined) {
        left += objects.values();
    }
    return forEachIndex(left.size(), connection.width(), [&](qsizetype index) {
        return readOneDefinition(connection, *left.at(index), stop);
    });
}

} // namespace snowdesk
