#include "core/account/CatalogDefinitions.h"

#include "core/account/Refusal.h"
#include "core/account/TableColumns.h"
#include "core/base/Parallel.h"
#include "core/sql/Literals.h"
#include "core/sql/Procedure.h"
#include "core/sql/Splitter.h"

#include <QHash>
#include <QRegularExpression>

namespace snowdesk {
namespace {

Result<std::optional<QString>> readDdlOf(Connection& connection, const QString& kind, const QString& name,
                                         const std::stop_token& stop)
{
    TRY_LET(ddl, unlessRefused(connection.read(
                     "SELECT GET_DDL('" + kind + "', " + sql::quoteString(name) + ", TRUE)", stop)));
    return ddl ? std::optional(ddl->firstValue()) : std::nullopt;
}

// GET_DDL leaves the quote of a Streamlit's root_location open, which would turn all that follows inside out.
QString withQuotesClosed(QString ddl)
{
    static const QRegularExpression open(
        R"((create or replace streamlit [^\n]+\n\s*root_location='[^'\n]*)\n)");
    return ddl.contains(u"root_location='") ? ddl.replace(open, "\\1'\n") : ddl;
}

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
        TRY_LET(ddl, readDdlOf(connection, "PROCEDURE", object.fullName(), stop));
        object.declaration = ddl ? sql::split(*ddl).statements.value(0).text.toString() : QString();
        return {};
    }
    TRY_LET(columns, TableColumns::read(connection, object.name.sql(), stop));
    columns.storeIn(object);
    return {};
}

} // namespace

Result<std::optional<QString>> readSchemaDdl(Connection& connection, const QString& schema,
                                             const std::stop_token& stop)
{
    TRY_LET(ddl, readDdlOf(connection, "SCHEMA", schema, stop));
    return ddl ? std::optional(withQuotesClosed(std::move(*ddl))) : std::nullopt;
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
                                   .arguments = signature.sliced(sql::argumentsStart(signature))});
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
