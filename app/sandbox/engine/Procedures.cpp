#include "app/sandbox/engine/Procedures.h"

#include "app/sandbox/engine/Commands.h"
#include "core/base/Files.h"
#include "core/sql/Names.h"
#include "core/sql/Splitter.h"

namespace snowdesk::sandbox {
namespace {

QString returnType(const sql::Procedure& procedure)
{
    Reader reader(procedure.returns);
    return reader.peek().is("TABLE") ? procedure.returns.toUpper() : reader.dataType();
}

void checkClauses(const sql::Procedure& procedure)
{
    static const QStringList languages = {"SQL", "JAVA", "JAVASCRIPT", "PYTHON", "SCALA"};
    static const QStringList clauses = {"CALLED",
                                        "RETURNS",
                                        "STRICT",
                                        "VOLATILE",
                                        "IMMUTABLE",
                                        "SECRETS",
                                        "TARGET_PATH",
                                        "EXTERNAL_ACCESS_INTEGRATIONS",
                                        "ARTIFACT_REPOSITORY"};
    if (!languages.contains(procedure.language)) {
        refuseValue(procedure.language, "LANGUAGE");
    }
    for (const QString& clause : procedure.otherClauses) {
        if (Reader reader(clause); !clauses.contains(reader.peek().text.toString().toUpper())) {
            reader.unexpected();
        }
    }
    const bool needsHandler = procedure.language != "SQL" && procedure.language != "JAVASCRIPT";
    if (needsHandler == procedure.handler.isEmpty()) {
        refuseValue(procedure.handler, "HANDLER");
    }
    if (needsHandler == procedure.runtimeVersion.isEmpty()) {
        refuseValue(procedure.runtimeVersion, "RUNTIME_VERSION");
    }
}

// The parser takes clauses in any order, and Snowflake does not.
void checkOrder(QStringView statement)
{
    Reader reader(statement);
    while (!reader.parenthesized()) {
        reader.take();
    }
    reader.accept("COPY GRANTS");
    reader.expect("RETURNS");
    while (!reader.atEnd() && !reader.peek().is("AS") && !reader.peek().is("COPY")) {
        if (reader.accept("EXECUTE AS")) {
            reader.accept("RESTRICTED");
            reader.take();
            break;
        }
        reader.take();
    }
    if (!reader.atEnd()) {
        reader.expect("AS");
    }
}

void checkBody(const sql::Procedure& procedure)
{
    if (procedure.body.value_or("").toUtf8().size() > megabyte) {
        refuseValue("more than 1 MB", "the procedure's definition");
    }
    if (procedure.language != "SQL") {
        return;
    }
    if (const auto problem = sql::split(*procedure.body).problem) {
        refuseSyntax(*problem);
    }
}

QStringList argumentTypes(const sql::Procedure& procedure, bool requiredOnly = false)
{
    QStringList types;
    for (const sql::Argument& argument : procedure.arguments) {
        if (!requiredOnly || argument.defaultValue.isEmpty()) {
            types.append(sql::canonicalType(argument.type));
        }
    }
    return types;
}

// Two overloads are ambiguous when leaving out optional arguments makes them the same.
void refuseAmbiguous(const Catalog& catalog, const Object& object)
{
    const sql::Procedure& added = *object.procedure;
    for (const Object* other : catalog.under(Kind::Procedure, object.path.first(3))) {
        const qsizetype shortest =
            std::max(argumentTypes(added, true).size(), argumentTypes(*other->procedure, true).size());
        if (other->path != object.path &&
            argumentTypes(added).mid(0, shortest) == argumentTypes(*other->procedure).mid(0, shortest)) {
            refuseCompilation(
                949, "42723",
                QString("Cannot overload PROCEDURE '%1' as it would cause ambiguous PROCEDURE overloading.")
                    .arg(object.path[2]));
        }
    }
}

} // namespace

QString argumentName(const sql::Argument& argument)
{
    return Reader(argument.name).name().value(0);
}

QString shownType(const sql::Argument& argument)
{
    return argument.type.contains('(') ? Reader(argument.type).dataType() : sql::canonicalType(argument.type);
}

sql::Procedure compileProcedure(QStringView statement)
{
    sql::Procedure procedure = parsed(sql::parseProcedure(statement));
    checkOrder(statement);
    checkClauses(procedure);
    checkBody(procedure);
    returnType(procedure);
    for (const sql::Argument& argument : procedure.arguments) {
        Reader(argument.type).dataType();
    }
    return procedure;
}

Rows storeProcedure(Statement& statement, sql::Procedure procedure)
{
    procedure.name = statement.context.qualify(Kind::Procedure, procedure.name);
    Object object{.kind = Kind::Procedure,
                  .path = procedurePath(procedure.name, argumentTypes(procedure)),
                  .properties = {{"last_altered", QString::number(now())}},
                  .procedure = std::make_shared<sql::Procedure>(procedure)};
    refuseAmbiguous(statement.catalog, object);
    const bool alters = procedure.onExisting == sql::OnExisting::Alter;
    if (const Object* old = statement.catalog.find(Kind::Procedure, object.path);
        old && (alters || procedure.copyGrants)) {
        object.grants = old->grants;
        object.created = alters ? old->created : 0;
    }
    statement.onExisting = procedure.onExisting;
    return statement.created(object);
}

Properties procedureDetails(const Context& context, const Object& object)
{
    const sql::Procedure& procedure = *object.procedure;
    QStringList arguments;
    for (const sql::Argument& argument : procedure.arguments) {
        arguments.append(argumentName(argument) + ' ' + sql::canonicalType(argument.type));
    }
    Properties details = object.properties;
    details.insert({{"signature", '(' + arguments.join(", ") + ')'},
                    {"returns", returnType(procedure)},
                    {"language", procedure.language},
                    {"execute as", procedure.executeAs.isEmpty() ? "OWNER" : procedure.executeAs},
                    {"null handling", "CALLED ON NULL INPUT"},
                    {"volatility", "VOLATILE"}});
    if (!context.redacts(object)) {
        details.insert({{"body", procedure.body.value_or("")},
                        {"handler", procedure.handler},
                        {"runtime_version", procedure.runtimeVersion},
                        {"imports", '[' + procedure.imports.join(',') + ']'},
                        {"packages", '[' + procedure.packages.join(',') + ']'}});
    }
    return details;
}

bool completeProcedure(const Context&, const Object& object, Properties& row)
{
    const sql::Procedure& procedure = *object.procedure;
    QStringList types;
    for (const sql::Argument& argument : procedure.arguments) {
        types.append((argument.defaultValue.isEmpty() ? "" : "DEFAULT ") + shownType(argument));
    }
    row.insert({{"catalog_name", object.path[0]},
                {"min_num_arguments", QString::number(argumentTypes(procedure, true).size())},
                {"max_num_arguments", QString::number(types.size())},
                {"arguments", object.path[2] + '(' + types.join(", ") + ") RETURN " +
                                  sql::canonicalType(procedure.returns)},
                {"description", procedure.comment.isEmpty() ? "user-defined procedure" : procedure.comment},
                {"is_secure", procedure.secure ? "Y" : "N"}});
    return true;
}

Rows createProcedure(Statement& statement)
{
    const sql::Procedure procedure = compileProcedure(statement.source());
    statement.takeRest();
    if (procedure.language == "PYTHON") {
        statement.useWarehouse();
    }
    return storeProcedure(statement, procedure);
}

Rows alterProcedure(Statement& statement)
{
    Object object = statement.existing(Kind::Procedure);
    statement.context.requireOwned(object);
    sql::Procedure procedure = *object.procedure;
    if (statement.accept("SET COMMENT")) {
        statement.expect('=');
        procedure.comment = statement.literal();
    } else {
        statement.expect("EXECUTE AS");
        procedure.executeAs = statement.accept("OWNER") ? "OWNER" : "CALLER";
        if (procedure.executeAs == "CALLER") {
            statement.expect("CALLER");
        }
    }
    statement.expectEnd();
    object.procedure = std::make_shared<sql::Procedure>(procedure);
    statement.catalog.update(object, {{"last_altered", QString::number(now())}});
    return Rows::status();
}

Rows describeProcedure(Statement& statement)
{
    const Properties details = procedureDetails(statement.context, statement.existing(Kind::Procedure));
    QStringList shown = {"signature", "returns", "language"};
    if (details["language"] != "SQL") {
        shown << "null handling" << "volatility";
    }
    shown << "execute as" << "body";
    if (details["language"] != "SQL" && details["language"] != "JAVASCRIPT") {
        shown << "imports" << "handler" << "runtime_version" << "packages" << "target_path"
              << "external_access_integrations" << "secrets";
    }
    Rows result = Rows::withColumns("property value");
    for (const QString& property : shown) {
        result.add({{"property", property}, {"value", details[property]}});
    }
    return result;
}

} // namespace snowdesk::sandbox
