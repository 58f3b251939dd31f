#include "core/warehouse/LoadProcedure.h"

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/base/Seal.h"
#include "core/warehouse/Assignment.h"
#include "core/warehouse/LoadTemplates.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

// USE WAREHOUSE outlives the call and Scripting has no "finally", so both ways out restore the caller's.
// CURRENT_WAREHOUSE() drops the name's quotes, and is NULL when there is nothing to restore.
constexpr QStringView switchingBody = uR"(DECLARE
    callers_warehouse VARCHAR DEFAULT '"' || REPLACE(CURRENT_WAREHOUSE(), '"', '""') || '"';
    load_query VARCHAR;
BEGIN
    USE WAREHOUSE %1;

%2
    load_query := SQLID;

    IF (callers_warehouse IS NOT NULL) THEN
        USE WAREHOUSE IDENTIFIER(:callers_warehouse);
    END IF;
    RETURN load_query;
EXCEPTION
    WHEN OTHER THEN
        IF (callers_warehouse IS NOT NULL) THEN
            USE WAREHOUSE IDENTIFIER(:callers_warehouse);
        END IF;
        RAISE;
END;)";

constexpr QStringView plainBody = uR"(DECLARE
    load_query VARCHAR;
BEGIN
%1
    load_query := SQLID;

    RETURN load_query;
END;)";

Result<LoadProcedure> generateLoad(const ProjectFile& project, const QString& table, LoadTemplates& templates)
{
    TRY_LET(name, sql::ObjectName::parse(table));
    TRY_LET(statements, templates.render(table, *project.objects.find(table)->load));
    const QString warehouse = assignmentOf(project, name, ObjectType::Table).warehouse;
    const QString body =
        warehouse.isEmpty() ? plainBody.arg(statements) : switchingBody.arg(warehouse, statements);
    return LoadProcedure{table, loadProcedureName(name), warehouse, '\n' + sealed(body) + '\n'};
}

Result<GeneratedLoads> generateBatch(const ProjectFile& project, const QStringList& tables)
{
    LoadTemplates templates;
    GeneratedLoads generated;
    for (const QString& table : tables) {
        if (auto procedure = generateLoad(project, table, templates)) {
            generated.procedures.append(std::move(*procedure));
        } else {
            const Error& error = procedure.error();
            generated.diagnostics.append({"bad-load",
                                          Severity::Error,
                                          table + ": " + error.message,
                                          error.hint,
                                          {ProjectFile::fileName},
                                          table});
        }
    }
    return generated;
}

} // namespace

sql::Procedure loadDefinition(const sql::ObjectName& name, const QString& body, const QString& executeAs)
{
    return {.name = {name.database, name.schema, name.name},
            .copyGrants = true,
            .returns = "VARCHAR",
            .executeAs = executeAs,
            .body = body};
}

// Always with caller's rights, which USE WAREHOUSE needs, so that assigning a warehouse later changes
// nobody's privileges.
QString LoadProcedure::replaceStatement() const
{
    return loadDefinition(name, body, "CALLER").sql();
}

QString LoadProcedure::createStatement() const
{
    sql::Procedure procedure = loadDefinition(name, body, "CALLER");
    procedure.onExisting = sql::OnExisting::Fail;
    procedure.copyGrants = false;
    return procedure.sql();
}

sql::ObjectName loadProcedureName(const sql::ObjectName& table)
{
    static const QRegularExpression unfit("[^A-Z0-9_]+");
    constexpr qsizetype longestStem = 200;
    QString name = "LOAD_" + table.name;
    if (!sql::isPlainName(name) || name.size() > longestStem) {
        name = name.toUpper().replace(unfit, "_").left(longestStem) + '_' +
               sha256Hex(table.name.toUtf8()).left(8).toUpper();
    }
    return {table.database, table.schema, name};
}

GeneratedLoads generateLoads(const ProjectFile& project, const std::optional<QStringList>& only)
{
    constexpr qsizetype batchSize = 250;
    QList<QStringList> batches;
    for (const QString& table : only ? *only : project.objects.keys()) {
        const auto settings = project.objects.find(table);
        if (settings != project.objects.end() && settings->load) {
            if (batches.isEmpty() || batches.last().size() == batchSize) {
                batches.emplace_back();
            }
            batches.last().append(table);
        }
    }
    const auto parts = mapParallel(batches, QThread::idealThreadCount(),
                                   [&](const QStringList& tables) { return generateBatch(project, tables); });
    GeneratedLoads generated;
    for (const GeneratedLoads& part : parts.value()) {
        generated.procedures += part.procedures;
        generated.diagnostics += part.diagnostics;
    }
    return generated;
}

} // namespace snowdesk
