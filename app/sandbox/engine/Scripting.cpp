#include "app/sandbox/engine/Scripting.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"

#include <QScopeGuard>

// While an Error travels through a block, its hint holds the name that a handler can catch it by.
namespace snowdesk::sandbox {
namespace {

// One run of a procedure or an anonymous block.
class Frame {
public:
    explicit Frame(const Context& context) : context(context) {}

    Value evaluate(const Expression& expression) const
    {
        return expression({.context = context, .scripting = true});
    }

    void declare(const QString& name, const Value& value)
    {
        m_shadowed.append({name, variables().contains(name) ? variables()[name] : std::optional<Value>()});
        variables().insert(name, value);
    }

    void assign(const QString& name, const Value& value)
    {
        variables().insert(name, convert(value, context.variable(name).type));
    }

    // What is declared while the guard lives is forgotten with it.
    auto openScope()
    {
        return qScopeGuard([this, outer = m_shadowed.size()] {
            while (m_shadowed.size() > outer) {
                const auto [name, former] = m_shadowed.takeLast();
                variables().remove(name);
                if (former) {
                    variables().insert(name, *former);
                }
            }
        });
    }

    const Context& context;
    std::optional<Value> returned;
    std::optional<Error> handled;

private:
    Variables& variables() const { return *context.variables; }

    QList<std::pair<QString, std::optional<Value>>> m_shadowed;
};

using Step = std::function<void(Frame&)>;

struct Handler {
    QStringList catches;
    Step body;
};

// Gives an error from `step` its line and its name, unless an inner step has.
Step located(const Step& step, int line, const QString& exceptionName)
{
    return [=](Frame& frame) {
        try {
            step(frame);
        } catch (Error& error) {
            error.hint = error.hint.isEmpty() ? exceptionName : error.hint;
            error.place.line = error.place.line > 0 ? error.place.line : line;
            throw;
        }
    };
}

void runHandled(Frame& frame, const Step& body, const QList<Handler>& handlers)
{
    try {
        body(frame);
    } catch (const Error& error) {
        const auto handler = std::ranges::find_if(handlers, [&](const Handler& candidate) {
            return candidate.catches.contains("OTHER") || candidate.catches.contains(error.hint);
        });
        if (handler == handlers.end()) {
            throw;
        }
        frame.declare("SQLCODE", Value::number(error.code));
        frame.declare("SQLERRM", {error.message});
        frame.declare("SQLSTATE", {error.sqlState});
        const auto restore =
            qScopeGuard([&frame, outer = std::exchange(frame.handled, error)] { frame.handled = outer; });
        handler->body(frame);
    }
}

// Reads a whole block before any of it runs, so a syntax error stops it from starting.
class BlockReader : public Reader {
public:
    using Reader::Reader;

    Step block()
    {
        QList<Step> declarations;
        for (bool more = accept("DECLARE"); more && !peek().is("BEGIN"); expect(';')) {
            const int line = peek().line;
            declarations.append(located(declaration(), line, "EXPRESSION_ERROR"));
        }
        expect("BEGIN");
        const Step body = statements();
        const QList<Handler> handlers = accept("EXCEPTION") ? exceptionHandlers() : QList<Handler>();
        expect("END");
        return [=](Frame& frame) {
            const auto scope = frame.openScope();
            for (const Step& declare : declarations) {
                declare(frame);
            }
            runHandled(frame, body, handlers);
        };
    }

private:
    QList<Handler> exceptionHandlers()
    {
        QList<Handler> handlers;
        do {
            expect("WHEN");
            QStringList names;
            do {
                names.append(identifier());
            } while (accept("OR"));
            expect("THEN");
            handlers.append({names, statements()});
        } while (peek().is("WHEN"));
        return handlers;
    }

    Step declaration()
    {
        const QString name = identifier();
        if (accept("EXCEPTION")) {
            return exceptionDeclaration(name);
        }
        const bool typed = peek().kind == sql::TokenKind::Word && !peek().is("DEFAULT");
        const Type type = typed ? typeOf(dataType()) : Type::Text;
        const bool initialized = accept("DEFAULT") || acceptOperator(u":=");
        if (!typed && !initialized) {
            unexpected();
        }
        const Expression initial = initialized ? readExpression(*this) : Expression();
        return [=](Frame& frame) {
            const Value value = initial ? frame.evaluate(initial) : Value();
            frame.declare(name, typed ? convert(value, type) : value);
        };
    }

    Step exceptionDeclaration(const QString& name)
    {
        Error error{.hint = name, .code = -20000, .sqlState = "P0001"};
        if (accept('(')) {
            expect('-');
            error.code = -int(integer());
            expect(',');
            error.message = literal();
            expect(')');
        }
        m_exceptions.insert(name, error);
        return [](Frame&) {};
    }

    Step statements()
    {
        constexpr int deepestNesting = 50;
        if (++m_nesting > deepestNesting) {
            refuseUnsupported(QString("blocks nested more than %1 deep").arg(deepestNesting));
        }
        QList<Step> steps;
        do {
            const int line = peek().line;
            steps.append(located(statement(), line, "EXPRESSION_ERROR"));
            expect(';');
        } while (!endsStatements());
        --m_nesting;
        return [steps](Frame& frame) {
            const auto scope = frame.openScope();
            for (auto step = steps.begin(); step != steps.end() && !frame.returned; ++step) {
                (*step)(frame);
            }
        };
    }

    bool endsStatements() const
    {
        return atEnd() || peek().is("END") || peek().is("EXCEPTION") || peek().is("WHEN") ||
               peek().is("ELSE") || peek().is("ELSEIF");
    }

    Step statement()
    {
        if (isBlock(rest())) {
            return block();
        }
        if (accept("LET")) {
            return declaration();
        }
        if (accept("IF")) {
            return branch();
        }
        if (accept("RAISE")) {
            return raise();
        }
        if (accept("RETURN")) {
            return [value = readExpression(*this)](Frame& frame) { frame.returned = frame.evaluate(value); };
        }
        if (accept("NULL")) {
            return [](Frame&) {};
        }
        if (Reader ahead = *this; !ahead.name().isEmpty() && ahead.acceptOperator(u":=")) {
            const QString name = identifier();
            acceptOperator(u":=");
            return [name, value = readExpression(*this)](Frame& frame) {
                frame.assign(name, frame.evaluate(value));
            };
        }
        return sqlStatement();
    }

    // From the condition to END IF.
    Step branch()
    {
        QList<std::pair<Expression, Step>> branches;
        do {
            expect('(');
            const Expression condition = readExpression(*this);
            expect(')');
            expect("THEN");
            branches.append({condition, statements()});
        } while (accept("ELSEIF"));
        if (accept("ELSE")) {
            branches.append({Expression(), statements()});
        }
        expect("END IF");
        return [branches](Frame& frame) {
            for (const auto& [condition, body] : branches) {
                if (!condition || frame.evaluate(condition).isTrue()) {
                    return body(frame);
                }
            }
        };
    }

    Step raise()
    {
        if (peek().is(';')) {
            return [](Frame& frame) {
                if (!frame.handled) {
                    refuseCompilation(1003, "42000",
                                      "RAISE needs the name of an exception outside a handler.");
                }
                throw Error(*frame.handled);
            };
        }
        const QString name = identifier();
        if (!m_exceptions.contains(name)) {
            refuseIdentifier(name);
        }
        return [error = m_exceptions[name]](Frame&) { throw Error(error); };
    }

    Step sqlStatement()
    {
        for (const char* keyword : {"FOR", "WHILE", "LOOP", "REPEAT", "CASE", "OPEN"}) {
            if (peek().is(keyword)) {
                refuseUnsupported(QString("%1 in a Scripting block").arg(keyword));
            }
        }
        const sql::Token first = peek();
        if (endsStatements() || first.is(';')) {
            unexpected();
        }
        while (!atEnd() && !peek().is(';')) {
            take();
        }
        const auto run = [text = since(first.offset).toString()](Frame& frame) {
            const auto noteId =
                qScopeGuard([&] { frame.assign("SQLID", {frame.context.session.lastQueryId}); });
            execute(frame.context, text);
        };
        return located(run, first.line, "STATEMENT_ERROR");
    }

    QHash<QString, Error> m_exceptions;
    int m_nesting = 0;
};

} // namespace

bool isBlock(QStringView text)
{
    sql::Cursor cursor(text);
    if (!cursor.accept("BEGIN")) {
        return cursor.accept("DECLARE");
    }
    return !(cursor.atEnd() || cursor.accept(';') || cursor.accept("TRANSACTION") || cursor.accept("WORK") ||
             cursor.accept("NAME"));
}

Value runBlock(Context context, QStringView text, Variables arguments)
{
    BlockReader reader(text);
    const Step block = reader.block();
    reader.accept(';');
    reader.expectEnd();

    // No DML is run, so none changes a row.
    arguments.insert({{"SQLID", {}}, {"SQLROWCOUNT", Value::number(0)}});
    context.variables = &arguments;
    ++context.depth;
    Frame frame(context);
    try {
        block(frame);
    } catch (const Error& error) {
        refuse(error.code, error.sqlState,
               QString("Uncaught exception of type '%1' on line %2 : %3")
                   .arg(error.hint, QString::number(error.place.line), error.message));
    }
    return frame.returned.value_or(Value());
}

} // namespace snowdesk::sandbox
