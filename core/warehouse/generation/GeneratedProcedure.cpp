#include "core/warehouse/generation/GeneratedProcedure.h"

#include "core/base/Files.h"
#include "core/base/Seal.h"
#include "core/project/TypedNames.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

struct Block {
    QString statements;
    QString resultType; // of call_result, which the statements set
    bool restoresWarehouse = false;
    bool rollsBack = false;
};

// USE WAREHOUSE outlives the call and Scripting has no "finally", so both ways out restore the caller's.
// CURRENT_WAREHOUSE() drops the name's quotes, and is NULL when there is nothing to restore. A refused
// restore must neither fail a load that has committed, nor hide the error of one that has not.
QString blockText(const Block& block)
{
    const auto restore = [&](const QString& indent) {
        constexpr QStringView lines =
            u"%1IF (callers_warehouse IS NOT NULL) THEN\n"
            u"%1    BEGIN\n"
            u"%1        USE WAREHOUSE IDENTIFIER(:callers_warehouse);\n"
            u"%1    EXCEPTION\n"
            u"%1        WHEN STATEMENT_ERROR THEN NULL; -- no role can use a serverless pool\n"
            u"%1    END;\n"
            u"%1END IF;\n";
        return block.restoresWarehouse ? lines.arg(indent) : QString();
    };
    QString text = "DECLARE\n";
    if (block.restoresWarehouse) {
        text +=
            R"(    callers_warehouse VARCHAR DEFAULT '"' || REPLACE(CURRENT_WAREHOUSE(), '"', '""') || '"';)"
            "\n";
    }
    text += "    call_result " + block.resultType + ";\nBEGIN\n" + block.statements + "\n\n" +
            restore("    ") + "    RETURN call_result;\n";
    if (block.restoresWarehouse || block.rollsBack) {
        text += QString("EXCEPTION\n    WHEN OTHER THEN\n") + (block.rollsBack ? "        ROLLBACK;\n" : "") +
                restore("        ") + "        RAISE;\n";
    }
    return text + "END;";
}

// Always with caller's rights, which USE WAREHOUSE needs, so that assigning a warehouse later changes
// nobody's privileges.
GeneratedProcedure routed(const ProjectFile& project, const Environment& environment,
                          const CatalogObject& object, Block block)
{
    const QString warehouse = environment.warehouse(warehouseOf(project, object).value);
    if (!warehouse.isEmpty()) {
        block.statements.prepend("    USE WAREHOUSE " + warehouse + ";\n\n");
        block.restoresWarehouse = true;
    }
    const sql::ObjectName name = generatedName(object, environment);
    return {object.fullName(),
            warehouse,
            object.type == ObjectType::Table ? QStringLiteral("loads its table")
                                             : "calls " + environment.object(object.name).sql(),
            {.name = {name.database, name.schema, name.name},
             .copyGrants = true,
             .returns = block.resultType,
             .comment = generatedComment,
             .executeAs = "CALLER",
             .body = '\n' + sealed(blockText(block)) + '\n'}};
}

Status checkColumns(const TemplateSubject& subject)
{
    const LoadDefinition& load = subject.load;
    if (load.columns.isEmpty()) {
        return fail("The load lists no columns.");
    }
    TRY(checkFillable(subject.table, subject.columns));
    for (const QString& column :
         subject.keys + load.mapping.keys() + QStringList{load.loadTime, load.hashDiff}) {
        if (!column.isEmpty() && !subject.columns.contains(column)) {
            return fail("The load uses " + column + ", which is not among its columns.");
        }
    }
    return {};
}

} // namespace

QString GeneratedProcedure::createStatement() const
{
    sql::Procedure created = definition;
    created.onExisting = sql::OnExisting::Fail;
    created.copyGrants = false;
    return created.sql();
}

sql::ObjectName generatedName(const CatalogObject& object, const Environment& environment, bool clashes)
{
    static const QRegularExpression unfit("[^A-Z0-9_]+");
    constexpr qsizetype longestStem = 200;
    sql::ObjectName generated = environment.object(object.name);
    QString& name = generated.name;
    name = object.type == ObjectType::Table ? "LOAD_" + name : name + "_ROUTED";
    if (clashes || !sql::isPlainName(name) || name.size() > longestStem) {
        name = name.toUpper().replace(unfit, "_").left(longestStem) + '_' +
               sha256Hex(object.name.name.toUtf8()).left(8).toUpper();
        name.prepend(name.front().isDigit() ? "_" : "");
    }
    return generated;
}

Status checkFillable(const CatalogObject& table, const QStringList& columns)
{
    for (const QString& column : table.virtualColumns.list()) {
        if (columns.contains(column)) {
            return fail(column + " is a virtual column, so a load cannot fill it.",
                        "Leave it out of the load.");
        }
    }
    return {};
}

Result<GeneratedProcedure> generateLoad(const TemplateSubject& subject, LoadTemplates& templates)
{
    TRY(checkColumns(subject));
    if (subject.load.source == subject.table.name.sql()) {
        return fail("The load's source is its own target.", "Choose another table.");
    }
    TRY_LET(rendered, templates.render(subject));
    GeneratedProcedure load = routed(subject.project, subject.environment, subject.table,
                                     {.statements = rendered.statements + "\n    call_result := SQLID;",
                                      .resultType = "VARCHAR",
                                      .rollsBack = rendered.transaction});
    load.names = std::move(rendered.names);
    if (const QString source = sql::ObjectName::parse(subject.load.source).value().database;
        source != subject.table.name.database) {
        load.names.databases.append(sql::quoteName(source));
    }
    return load;
}

Result<GeneratedProcedure> generateWrapper(const ProjectFile& project, const Environment& environment,
                                           const CatalogObject& procedure)
{
    static const QRegularExpression notNull(R"(\s+NOT\s+NULL$)", QRegularExpression::CaseInsensitiveOption);
    auto wrapped = sql::parseProcedure(procedure.declaration);
    if (!wrapped) {
        return fail("Its declaration is not known, so it cannot be wrapped.",
                    "Refresh, with a role that may read its DDL.");
    }
    if (sql::canonicalType(wrapped->returns) == u"TABLE") {
        return fail("A procedure that returns a table cannot be wrapped.",
                    "Assign the task that calls it instead.");
    }
    QStringList passed;
    QStringList types;
    for (sql::Argument& argument : wrapped->arguments) {
        if (argument.mode.startsWith(u"OUT", Qt::CaseInsensitive)) {
            return fail("A procedure with an OUT argument cannot be wrapped.",
                        "Assign the procedure that calls it instead.");
        }
        const QString name = singleName(argument.name).value_or(QString());
        const bool usable = sql::isPlainName(name) && name != u"CALL_RESULT" && name != u"CALLERS_WAREHOUSE";
        argument.name = usable ? name : "ARGUMENT_" + QString::number(passed.size() + 1);
        passed.append(':' + argument.name);
        types.append(argument.type.simplified());
    }
    // A plan compares bodies, and must notice when a scale changes: the old wrapper would round.
    const QString typesComment = types.isEmpty() ? "" : "    -- Takes " + types.join(", ") + '\n';
    GeneratedProcedure wrapper =
        routed(project, environment, procedure,
               {typesComment + "    CALL " + environment.object(procedure.name).sql() + '(' +
                    passed.join(", ") + ") INTO :call_result;",
                wrapped->returns.remove(notNull)});
    wrapper.definition.arguments = wrapped->arguments;
    return wrapper;
}

QString keepingWarehouse(const QString& statements)
{
    return blockText({statements, "VARCHAR", true});
}

} // namespace snowdesk
