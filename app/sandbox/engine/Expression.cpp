#include "app/sandbox/engine/Expression.h"

#include "app/sandbox/engine/Functions.h"

namespace snowdesk::sandbox {
namespace {

Expression constant(const Value& value)
{
    return [value](const Scope&) { return value; };
}

Expression columnOrVariable(const QString& name)
{
    return [name](const Scope& scope) {
        if (scope.scripting) {
            return scope.context.variable(name);
        }
        const qsizetype index = scope.source ? scope.source->indexOf(name) : -1;
        if (index < 0) {
            refuseIdentifier(name);
        }
        return scope.row->at(index);
    };
}

// Operators become calls too, so Functions.cpp holds all the meaning and this file only the grammar.
class ExpressionReader {
public:
    explicit ExpressionReader(Reader& reader) : m_reader(reader) {}

    Expression disjunction()
    {
        Expression left = conjunction();
        while (m_reader.accept("OR")) {
            left = apply("OR", {left, conjunction()});
        }
        return left;
    }

private:
    void grow()
    {
        constexpr int mostParts = 500;
        if (++m_parts > mostParts) {
            refuseUnsupported(QString("an expression of more than %1 parts").arg(mostParts));
        }
    }

    Expression apply(const QString& name, const QList<Expression>& arguments)
    {
        grow();
        return [function = findFunction(name, arguments.size()), arguments](const Scope& scope) {
            Row values;
            for (const Expression& argument : arguments) {
                values.append(argument(scope));
            }
            return function(scope.context, values);
        };
    }

    Expression negatedIf(bool negated, const Expression& test)
    {
        return negated ? apply("NOT", {test}) : test;
    }

    Expression conjunction()
    {
        Expression left = comparison();
        while (m_reader.accept("AND")) {
            left = apply("AND", {left, comparison()});
        }
        return left;
    }

    Expression comparison()
    {
        if (m_reader.accept("NOT")) {
            grow();
            return apply("NOT", {comparison()});
        }
        const Expression left = sum();
        for (const QStringView symbols : {u"<=", u">=", u"<>", u"!=", u"=", u"<", u">"}) {
            if (m_reader.acceptOperator(symbols)) {
                return apply(symbols == u"!=" ? "<>" : symbols.toString(), {left, sum()});
            }
        }
        if (!m_reader.accept("IS")) {
            return membership(left);
        }
        const bool negated = m_reader.accept("NOT");
        if (m_reader.accept("DISTINCT FROM")) {
            return negatedIf(!negated, apply("EQUAL_NULL", {left, sum()}));
        }
        m_reader.expect("NULL");
        return negatedIf(negated, apply("EQUAL_NULL", {left, constant({})}));
    }

    Expression membership(const Expression& left)
    {
        // In a column's definition, NOT NULL may follow its default.
        const bool negated = !Reader(m_reader).accept("NOT NULL") && m_reader.accept("NOT");
        if (m_reader.accept("IN")) {
            m_reader.expect('(');
            return negatedIf(negated, apply("IN", arguments({left})));
        }
        for (const char* keyword : {"LIKE", "ILIKE"}) {
            if (m_reader.accept(keyword)) {
                return negatedIf(negated, apply(keyword, {left, sum()}));
            }
        }
        if (negated) {
            m_reader.unexpected();
        }
        return left;
    }

    Expression sum()
    {
        Expression left = postfixed();
        while (true) {
            if (m_reader.acceptOperator(u"||")) {
                left = apply("CONCAT", {left, postfixed()});
            } else if (m_reader.peek().is('+') || m_reader.peek().is('-')) {
                const QString sign = m_reader.take().text.toString();
                left = apply(sign, {left, postfixed()});
            } else {
                return left;
            }
        }
    }

    Expression postfixed()
    {
        Expression value = primary();
        while (true) {
            if (m_reader.acceptOperator(u"::")) {
                value = apply("CAST", {value, constant({m_reader.dataType()})});
            } else if (m_reader.accept(':') || m_reader.accept('.')) {
                value = apply("GET", {value, constant({m_reader.take().text.toString().remove('"')})});
            } else {
                return value;
            }
        }
    }

    Expression primary()
    {
        if (m_reader.peek().isString()) {
            return constant({m_reader.literal()});
        }
        if (m_reader.peek().kind == sql::TokenKind::Number) {
            return constant({m_reader.take().text.toString(), Type::Number});
        }
        if (m_reader.accept("NULL")) {
            return constant({});
        }
        if (m_reader.peek().is("TRUE") || m_reader.peek().is("FALSE")) {
            return constant(Value::boolean(m_reader.take().is("TRUE")));
        }
        if (m_reader.accept(':')) {
            return
                [name = m_reader.identifier()](const Scope& scope) { return scope.context.variable(name); };
        }
        grow();
        if (m_reader.accept('-')) {
            return apply("-", {constant(Value::number(0)), primary()});
        }
        if (m_reader.accept('(')) {
            Expression inner = m_reader.accept("SELECT") ? withoutScripting(disjunction()) : disjunction();
            m_reader.expect(')');
            return inner;
        }
        return m_reader.accept("CASE") ? branches() : callOrName();
    }

    static Expression withoutScripting(const Expression& subquery)
    {
        return [subquery](const Scope& scope) { return subquery({scope.context}); };
    }

    Expression branches()
    {
        grow();
        if (m_reader.accept("WHEN")) {
            const Expression condition = disjunction();
            m_reader.expect("THEN");
            return apply("IFF", {condition, disjunction(), branches()});
        }
        Expression otherwise = m_reader.accept("ELSE") ? disjunction() : constant({});
        m_reader.expect("END");
        return otherwise;
    }

    Expression callOrName()
    {
        Reader ahead = m_reader;
        const QString name = ahead.take().text.toString().toUpper();
        if (m_reader.peek().kind != sql::TokenKind::Word || !ahead.accept('(')) {
            const bool bareCall = m_reader.accept("CURRENT_TIMESTAMP") || m_reader.accept("CURRENT_USER");
            return bareCall ? apply(name, {}) : columnOrVariable(m_reader.identifier());
        }
        m_reader = ahead;
        if ((name == "DATEADD" || name == "DATE_PART") && m_reader.peek().kind == sql::TokenKind::Word) {
            const Expression unit = constant({m_reader.identifier()});
            m_reader.expect(',');
            return apply(name, arguments({unit}));
        }
        return apply(name, m_reader.accept(')') ? QList<Expression>() : arguments({}));
    }

    // Up to and including the closing parenthesis.
    QList<Expression> arguments(QList<Expression> leading)
    {
        do {
            leading.append(disjunction());
        } while (m_reader.accept(','));
        m_reader.expect(')');
        return leading;
    }

    Reader& m_reader;
    int m_parts = 0;
};

} // namespace

Expression readExpression(Reader& reader)
{
    return ExpressionReader(reader).disjunction();
}

Value evaluate(Statement& statement)
{
    return readExpression(statement)({statement.context});
}

Arguments evaluateArguments(Statement& statement)
{
    Arguments arguments;
    for (const QStringView item : statement.list()) {
        Statement argument(statement.context, item, statement.record);
        if (Reader ahead = argument; !ahead.take().isString() && ahead.acceptOperator(u"=>")) {
            const QString name = argument.identifier();
            argument.acceptOperator(u"=>");
            arguments.named.insert(name, evaluate(argument));
        } else {
            arguments.positional.append(evaluate(argument));
        }
        argument.expectEnd();
    }
    return arguments;
}

} // namespace snowdesk::sandbox
