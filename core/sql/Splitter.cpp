#include "core/sql/Splitter.h"

#include "core/sql/Lexer.h"

namespace snowdesk::sql {
namespace {

// Follows the nesting of one statement. BEGIN, END and CASE are not reserved, so they only count where a
// Scripting statement can start; anywhere else they are columns, aliases or parts of an expression.
class BlockTracker {
public:
    bool insideBlock() const { return !m_openLines.isEmpty() || m_declareLine > 0; }
    int openLine() const { return m_openLines.isEmpty() ? m_declareLine : m_openLines.last(); }

    void feed(const Token& token, const Token& next)
    {
        const bool atStart = std::exchange(m_atStart, false);
        if (token.is(';')) {
            m_atStart = true;
            m_takesBody = false;
            m_caseExpressions = 0;
        } else if (token.kind == TokenKind::Word && !m_afterQualifier) {
            feedWord(token, next, atStart);
        }
        m_afterQualifier = token.is('.') || token.is(':');
    }

private:
    static bool beginsTransaction(const Token& next)
    {
        return next.is(';') || next.is("TRANSACTION") || next.is("WORK") || next.is("NAME") ||
               next.kind == TokenKind::End;
    }

    static bool endsLoopOrBranch(const Token& next)
    {
        return next.is("IF") || next.is("FOR") || next.is("LOOP") || next.is("WHILE") || next.is("REPEAT");
    }

    void feedWord(const Token& token, const Token& next, bool atStart)
    {
        if (atStart && token.is("BEGIN") && !beginsTransaction(next)) {
            m_openLines.append(token.line);
            m_declareLine = 0;
            m_atStart = true;
        } else if (atStart && token.is("DECLARE")) {
            m_declareLine = token.line;
            m_atStart = true;
        } else if (insideBlock()) {
            feedBlockWord(token, next, atStart);
        } else {
            m_atStart = introducesBody(token, next);
        }
    }

    bool introducesBody(const Token& token, const Token& next)
    {
        m_takesBody = m_takesBody || token.is("PROCEDURE") || token.is("FUNCTION") || token.is("TASK") ||
                      token.is("ALERT");
        const bool introduces =
            m_takesBody && (token.is("AS") || token.is("THEN")) && (next.is("BEGIN") || next.is("DECLARE"));
        m_takesBody = m_takesBody && !introduces;
        return introduces;
    }

    void feedBlockWord(const Token& token, const Token& next, bool atStart)
    {
        if (token.is("CASE") && atStart) {
            m_openLines.append(token.line);
        } else if (token.is("CASE")) {
            ++m_caseExpressions;
        } else if (token.is("END") && m_caseExpressions > 0) {
            --m_caseExpressions;
        } else if (token.is("END") && atStart && !endsLoopOrBranch(next) && !m_openLines.isEmpty()) {
            m_openLines.removeLast();
        } else if (m_caseExpressions == 0) {
            m_atStart = token.is("THEN") || token.is("ELSE") || token.is("DO") || token.is("LOOP") ||
                        (atStart && token.is("REPEAT")) || introducesBody(token, next);
        }
    }

    QList<int> m_openLines;
    int m_declareLine = 0;
    int m_caseExpressions = 0;
    bool m_atStart = true;
    bool m_afterQualifier = false;
    bool m_takesBody = false;
};

Error unclosedToken(const Token& token, const QString& path)
{
    const auto error = [&](const QString& what, const QString& closer) {
        return Error{"The " + what + " that starts here never ends.", "Close it with " + closer,
                     Place{path, token.line}};
    };
    switch (token.kind) {
    case TokenKind::String:
        return error("string", "a single quote.");
    case TokenKind::DollarString:
        return error("$$ body", "$$.");
    case TokenKind::Comment:
        return error("comment", "*/.");
    default:
        return error("quoted name", "a double quote.");
    }
}

// One missing quote turns every later quote inside out, so the string left open at the end of the file is
// rarely the one to mend. The first that spills over its line and ends against other text is.
Token firstSuspect(QStringView script, int firstLine, const Token& unclosed)
{
    Lexer lexer(script, firstLine);
    for (Token token = lexer.next(); token.offset < unclosed.offset; token = lexer.next()) {
        if (token.kind != unclosed.kind || !token.text.contains('\n')) {
            continue;
        }
        const QStringView rest = script.sliced(token.end());
        // A $$ body ends its statement; a string may go on into an expression.
        const bool endsWell = token.kind == TokenKind::DollarString
                                  ? Lexer(rest).nextSkippingComments().is(';')
                                  : rest.front().isSpace() || QStringView(u";,)|:").contains(rest.front());
        if (!endsWell) {
            return token;
        }
    }
    return unclosed;
}

} // namespace

SplitScript split(QStringView script, const QString& path, int firstLine)
{
    SplitScript result;
    Lexer lexer(script, firstLine);
    Token token = lexer.nextSkippingComments();
    while (token.kind != TokenKind::End) {
        const Token first = token;
        qsizetype textEnd = first.offset;
        BlockTracker blocks;
        while (token.kind != TokenKind::End && (!token.is(';') || blocks.insideBlock())) {
            if (!token.closed) {
                const Token suspect = firstSuspect(script, firstLine, token);
                result.statements.removeIf([&](const Statement& read) { return read.end > suspect.offset; });
                result.problem = unclosedToken(suspect, path);
                return result;
            }
            const Token next = lexer.nextSkippingComments();
            blocks.feed(token, next);
            textEnd = token.end();
            token = next;
        }
        if (blocks.insideBlock()) {
            result.problem = Error{"The block that starts here never ends.", "Close it with END;",
                                   Place{path, blocks.openLine()}};
            return result;
        }
        if (textEnd > first.offset) {
            result.statements.append({script.sliced(first.offset, textEnd - first.offset), first.offset,
                                      token.is(';') ? token.end() : textEnd, first.line});
        }
        token = lexer.nextSkippingComments();
    }
    return result;
}

} // namespace snowdesk::sql
