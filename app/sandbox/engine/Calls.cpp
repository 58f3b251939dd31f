#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Connector.h"
#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"
#include "app/sandbox/engine/Procedures.h"
#include "app/sandbox/engine/Scripting.h"
#include "core/sql/Names.h"

#include <QScopeGuard>

namespace snowdesk::sandbox {
namespace {

// The value of each of the procedure's arguments, if these fit it.
std::optional<Variables> bindArguments(const Statement& statement, const sql::Procedure& procedure,
                                       Arguments given)
{
    Variables bound;
    for (const sql::Argument& argument : procedure.arguments) {
        const QString name = argumentName(argument);
        Statement fallback(statement.context, argument.defaultValue, statement.record);
        if (!given.positional.isEmpty()) {
            bound[name] = given.positional.takeFirst();
        } else if (given.named.contains(name)) {
            bound[name] = given.named.take(name);
        } else if (!fallback.atEnd()) {
            bound[name] = evaluate(fallback);
        } else {
            return std::nullopt;
        }
    }
    return given.positional.isEmpty() && given.named.isEmpty() ? bound : std::optional<Variables>();
}

Value runProcedure(Statement& statement, const Object& object, Variables arguments)
{
    // Copies: the body may replace or drop its own procedure.
    const sql::Procedure procedure = *object.procedure;
    Context inner = statement.context;
    const bool asOwner = !procedure.executeAs.endsWith("CALLER");
    inner.ownersRights = inner.ownersRights || asOwner;
    inner.ownersSchema = asOwner ? object.path.first(2) : inner.ownersSchema;
    if (procedure.language != "SQL") {
        refuseUnsupported("running a procedure written in " + procedure.language);
    }
    for (const sql::Argument& argument : procedure.arguments) {
        Value& value = arguments[argumentName(argument)];
        value = convert(value, typeOf(sql::canonicalType(argument.type)));
    }

    std::optional<int>& transaction = statement.session.transactionDepth;
    const auto rollBack =
        qScopeGuard([&] { transaction = transaction > inner.depth ? std::nullopt : transaction; });
    const Value returned = runBlock(inner, *procedure.body, arguments);
    if (transaction > inner.depth) {
        refuse(90232, "25000",
               "Stored procedure execution error: Scoped transaction started in stored procedure is "
               "incomplete and it was rolled back.");
    }
    return convert(returned, typeOf(sql::canonicalType(procedure.returns)));
}

Value callProcedure(Statement& statement, const Path& name, const Arguments& given)
{
    for (const Object* object : statement.catalog.under(Kind::Procedure, name)) {
        const auto arguments = statement.context.sees(*object)
                                   ? bindArguments(statement, *object->procedure, given)
                                   : std::nullopt;
        if (!arguments) {
            continue;
        }
        const auto simulated = callConnector(statement, *object, *arguments);
        return simulated ? *simulated : runProcedure(statement, *object, *arguments);
    }
    refuseCompilation(2141, "42601", "Unknown user-defined function " + sql::quoteName(name));
}

} // namespace

Rows call(Statement& statement)
{
    if (const QString function = statement.peek().text.toString().toUpper(); function.startsWith("SYSTEM$")) {
        return Rows::single(function, evaluate(statement));
    }
    const Path name = statement.path(Kind::Procedure);
    const Arguments arguments = evaluateArguments(statement);
    const QStringList targets = statement.intoTargets();
    statement.expectEnd();
    Rows result = Rows::single(name.last(), callProcedure(statement, name, arguments));
    statement.assign(targets, result.rows.first());
    return result;
}

Rows anonymousBlock(Statement& statement)
{
    const Value returned = runBlock(statement.context, statement.takeRest());
    // A transaction that a block leaves open belongs to whatever ran the block.
    std::optional<int>& transaction = statement.session.transactionDepth;
    transaction = std::min(transaction, std::optional(statement.context.depth));
    return Rows::single("anonymous block", returned);
}

Rows executeImmediate(Statement& statement)
{
    if (statement.peek().is("FROM")) {
        refuseUnsupported("EXECUTE IMMEDIATE FROM outside a setup script");
    }
    const Value text = readExpression(statement)({.context = statement.context, .scripting = true});
    statement.expectEnd();
    Context inner = statement.context;
    inner.variables = nullptr;
    const QString source = text.text.value_or("");
    if (isBlock(source)) {
        Statement block(inner, source, statement.record);
        return anonymousBlock(block);
    }
    ++inner.depth;
    return execute(inner, source);
}

} // namespace snowdesk::sandbox
