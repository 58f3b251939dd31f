#include "core/sql/Cursor.h"
#include "core/sql/Procedure.h"

namespace snowdesk::sql {
namespace {

bool readOpening(Cursor& cursor, Procedure& procedure)
{
    if (!cursor.accept("CREATE")) {
        return false;
    }
    procedure.onExisting = OnExisting::Fail;
    if (cursor.accept("OR REPLACE")) {
        procedure.onExisting = OnExisting::Replace;
    } else if (cursor.accept("OR ALTER")) {
        procedure.onExisting = OnExisting::Alter;
    }
    procedure.secure = cursor.accept("SECURE");
    return cursor.accept("PROCEDURE");
}

class ProcedureParser {
public:
    ProcedureParser(QStringView statement, const Place& place)
        : m_statement(statement), m_file(place.file), m_cursor(statement, std::max(place.line, 1))
    {
    }

    Result<Procedure> parse()
    {
        if (!readOpening(m_cursor, m_procedure)) {
            return expected("CREATE PROCEDURE");
        }
        if (m_cursor.accept("IF NOT EXISTS")) {
            m_procedure.onExisting = OnExisting::Keep;
        }
        m_procedure.name = m_cursor.name();
        if (m_procedure.name.isEmpty()) {
            return expected("the procedure's name");
        }
        TRY(readArguments());
        while (!m_cursor.atEnd() && !m_cursor.peek().is("AS")) {
            TRY(readClause());
        }
        if (m_procedure.returns.isEmpty()) {
            return expected("RETURNS");
        }
        if (!m_cursor.atEnd() || m_procedure.handler.isEmpty()) {
            TRY(readBody());
        }
        return std::move(m_procedure);
    }

private:
    tl::unexpected<Error> expected(const QString& what) const
    {
        const Token& found = m_cursor.peek();
        const QString foundText =
            m_cursor.atEnd() ? "the statement ends" : "found " + found.text.left(40).toString();
        return fail("Expected " + what + ", but " + foundText + '.',
                    found.is("CREATE") || found.is("GRANT") ? "A semicolon is probably missing before it."
                                                            : "Correct the procedure's definition.",
                    {m_file, found.line});
    }

    QString writtenSince(qsizetype offset) const
    {
        return m_statement.sliced(offset, m_cursor.consumed() - offset).toString();
    }

    Status readArguments()
    {
        const Cursor start = m_cursor;
        const auto items = m_cursor.parenthesized();
        if (!items) {
            return expected("an argument list in parentheses");
        }
        for (const QStringView item : *items) {
            Cursor part(item);
            Argument argument{part.take().text.toString()};
            const QStringView next = part.peek().text;
            if (part.accept("IN") || part.accept("INPUT") || part.accept("OUT") || part.accept("OUTPUT")) {
                argument.mode = next.toString();
            }
            const qsizetype typeStart = part.peek().offset;
            if (part.peek().kind != TokenKind::Word) {
                m_cursor = start;
                return expected("a name and a type for each argument");
            }
            while (!part.atEnd() && !part.peek().is("DEFAULT")) {
                part.take();
            }
            argument.type = item.sliced(typeStart, part.consumed() - typeStart).toString();
            if (part.accept("DEFAULT")) {
                argument.defaultValue = part.rest().toString();
            }
            m_procedure.arguments.append(argument);
        }
        return {};
    }

    Status readClause()
    {
        const qsizetype start = m_cursor.peek().offset;
        if (m_cursor.accept("CALLED ON NULL INPUT") || m_cursor.accept("RETURNS NULL ON NULL INPUT") ||
            m_cursor.accept("STRICT") || m_cursor.accept("VOLATILE") || m_cursor.accept("IMMUTABLE")) {
            m_procedure.otherClauses.append(writtenSince(start));
        } else if (m_cursor.accept("RETURNS")) {
            return readReturnType();
        } else if (m_cursor.accept("COPY GRANTS")) {
            m_procedure.copyGrants = true;
        } else if (m_cursor.accept("LANGUAGE")) {
            m_procedure.language = m_cursor.take().text.toString().toUpper();
        } else if (m_cursor.accept("EXECUTE AS")) {
            for (const char* rights : {"OWNER", "CALLER", "RESTRICTED CALLER"}) {
                if (m_cursor.accept(rights)) {
                    m_procedure.executeAs = rights;
                    return {};
                }
            }
            return expected("OWNER or CALLER");
        } else {
            return readProperty();
        }
        return {};
    }

    Status readReturnType()
    {
        if (m_cursor.peek().kind != TokenKind::Word) {
            return expected("a return type");
        }
        const qsizetype start = m_cursor.take().offset;
        m_cursor.accept("PRECISION") || m_cursor.accept("VARYING");
        m_cursor.parenthesized();
        m_cursor.accept("WITH LOCAL TIME ZONE") || m_cursor.accept("WITH TIME ZONE") ||
            m_cursor.accept("WITHOUT TIME ZONE");
        m_cursor.accept("NOT NULL") || m_cursor.accept("NULL");
        m_procedure.returns = writtenSince(start);
        return {};
    }

    Status readProperty()
    {
        const Cursor start = m_cursor;
        const Token key = m_cursor.take();
        if (key.kind != TokenKind::Word || !m_cursor.accept('=')) {
            m_cursor = start;
            return expected("a clause such as RETURNS, LANGUAGE or AS");
        }
        if (key.is("PACKAGES") || key.is("IMPORTS")) {
            return readStrings(key.is("PACKAGES") ? m_procedure.packages : m_procedure.imports);
        }
        if (key.is("RUNTIME_VERSION") && m_cursor.peek().kind == TokenKind::Number) {
            m_procedure.runtimeVersion = m_cursor.take().text.toString();
            return {};
        }
        if (key.is("RUNTIME_VERSION")) {
            return readString(m_procedure.runtimeVersion);
        }
        if (key.is("HANDLER") || key.is("COMMENT")) {
            return readString(key.is("HANDLER") ? m_procedure.handler : m_procedure.comment);
        }
        if (!m_cursor.parenthesized() && m_cursor.name().isEmpty()) {
            m_cursor.take();
        }
        m_procedure.otherClauses.append(writtenSince(key.offset));
        return {};
    }

    Status readString(QString& value)
    {
        const auto text = m_cursor.string();
        if (!text) {
            return expected("a quoted string");
        }
        value = *text;
        return {};
    }

    Status readStrings(QStringList& values)
    {
        if (!m_cursor.accept('(')) {
            return expected("a list in parentheses");
        }
        while (!m_cursor.accept(')')) {
            TRY(readString(values.emplace_back()));
            if (!m_cursor.peek().is(')') && !m_cursor.accept(',')) {
                return expected("a comma");
            }
        }
        return {};
    }

    Status readBody()
    {
        if (!m_cursor.accept("AS")) {
            return expected("AS and a body, or a HANDLER");
        }
        if (m_cursor.peek().is("BEGIN") || m_cursor.peek().is("DECLARE")) {
            // The first line's indentation belongs to the body, as that of the other lines does.
            const QStringView gap = m_statement.first(m_cursor.peek().offset).sliced(m_cursor.consumed());
            const QStringView indent = gap.sliced(gap.lastIndexOf('\n') + 1);
            const bool ownLine = gap.contains('\n') && indent.trimmed().isEmpty();
            m_procedure.body =
                m_statement.sliced(m_cursor.peek().offset - (ownLine ? indent.size() : 0)).toString();
            return {};
        }
        m_procedure.body = m_cursor.string();
        if (!m_procedure.body) {
            return expected("a body");
        }
        return m_cursor.atEnd() ? Status() : expected("a semicolon after the body");
    }

    QStringView m_statement;
    QString m_file;
    Cursor m_cursor;
    Procedure m_procedure;
};

} // namespace

bool createsProcedure(QStringView statement)
{
    Cursor cursor(statement);
    Procedure opening;
    return readOpening(cursor, opening);
}

Result<Procedure> parseProcedure(QStringView statement, const Place& place)
{
    return ProcedureParser(statement, place).parse();
}

} // namespace snowdesk::sql
