#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Tables.h"

// The sandbox holds no rows. It checks the tables, target columns and variables that DML names, and records
// it.
namespace snowdesk::sandbox {
namespace {

class DmlChecker {
public:
    explicit DmlChecker(Statement& statement) : m_statement(statement) {}

    void check()
    {
        m_statement.accept("OVERWRITE");
        m_statement.accept("INTO") || m_statement.accept("FROM") || m_statement.accept("TABLE");
        m_target = &m_statement.existing(Kind::Table);
        checkColumnList();
        checkQuery();
        m_statement.expectEnd();
    }

    void checkView(const Path& view)
    {
        m_view = view;
        checkQuery();
    }

private:
    void checkColumnList()
    {
        if (Reader ahead = m_statement;
            ahead.accept('(') && !ahead.peek().is("SELECT") && !ahead.peek().is("WITH")) {
            requireColumns(*m_target, m_statement.list());
        }
    }

    // Reads to the end, or to a closing parenthesis that nothing here opened.
    void checkQuery()
    {
        // Inside a call such as EXTRACT(x FROM y), FROM names no table.
        QList<bool> inQuery = {true};
        sql::Token previous;
        while (!m_statement.atEnd() && (inQuery.size() > 1 || !m_statement.peek().is(')'))) {
            noteCommonTable();
            const sql::Token token = m_statement.take();
            if (token.is('(')) {
                inQuery.append(false);
            } else if (token.is(')')) {
                inQuery.removeLast();
            } else if (token.is("SELECT")) {
                inQuery.last() = true;
            } else if (token.is("INSERT") && m_target) {
                checkColumnList();
            } else if (token.is(':')) {
                checkVariable(token, previous);
            } else if (inQuery.last() && introducesTable(token, previous)) {
                checkTable();
            }
            previous = token;
        }
        if (inQuery.size() > 1) {
            m_statement.unexpected();
        }
    }

    static bool introducesTable(const sql::Token& token, const sql::Token& previous)
    {
        return (token.is("FROM") && !previous.is("DISTINCT")) || token.is("JOIN") || token.is("USING");
    }

    void noteCommonTable()
    {
        Reader ahead = m_statement;
        const QStringList name = ahead.name();
        ahead.parenthesized();
        if (name.size() == 1 && ahead.accept("AS") && ahead.accept('(')) {
            m_commonTables.append(name);
        }
    }

    void checkTable()
    {
        Reader ahead = m_statement;
        const QStringList name = ahead.name();
        const bool derived = m_statement.peek().is('(') || m_statement.peek().is("LATERAL") ||
                             m_statement.peek().is("VALUES") || m_statement.peek().is("TABLE") ||
                             (m_statement.peek().is("REFERENCE") && ahead.peek().is('('));
        if (derived || (name.size() == 1 && m_commonTables.contains(name.first()))) {
            return;
        }
        // A view looks names up in its own schema.
        const Path path = m_view.isEmpty() || name.isEmpty() || name.size() > 3
                              ? m_statement.path(Kind::Table)
                              : m_view.first(3 - name.size()) + m_statement.dottedName();
        if (path[0] != "SNOWFLAKE" && path[1] != "INFORMATION_SCHEMA" &&
            !m_statement.context.find(Kind::View, path)) {
            m_statement.context.require(Kind::Table, path);
        }
    }

    // A colon that touches what is before it belongs to a cast or a JSON path.
    void checkVariable(const sql::Token& colon, const sql::Token& previous)
    {
        const bool attached =
            previous.end() == colon.offset && (previous.kind != sql::TokenKind::Symbol || previous.is(':') ||
                                               previous.is(')') || previous.is(']'));
        if (!attached && m_statement.peek().kind == sql::TokenKind::Word) {
            m_statement.context.variable(m_statement.identifier());
        }
    }

    Statement& m_statement;
    const Object* m_target = nullptr;
    Path m_view;
    QStringList m_commonTables;
};

} // namespace

Rows changeRows(Statement& statement)
{
    DmlChecker(statement).check();
    if (statement.record.type == "TRUNCATE_TABLE") {
        return Rows::status();
    }
    statement.useWarehouse();
    static const Properties verbs = {{"UPDATE", "updated"}, {"DELETE", "deleted"}};
    return Rows::single("number of rows " + verbs.value(statement.record.type, "inserted"), Value::number(0));
}

void resolveView(Statement& statement, const Path& view)
{
    DmlChecker(statement).checkView(view);
}

Rows explain(Statement& statement)
{
    if (!statement.accept("INSERT") && !statement.accept("MERGE") && !statement.accept("UPDATE") &&
        !statement.accept("DELETE")) {
        refuseUnsupported("EXPLAIN of anything but DML");
    }
    DmlChecker(statement).check();
    return Rows::single("operation", {"GlobalStats"});
}

} // namespace snowdesk::sandbox
