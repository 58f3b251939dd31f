#include "core/sql/Lexer.h"

#include <QString>

namespace snowdesk::sql {
namespace {

bool isDigit(char16_t c)
{
    return c >= '0' && c <= '9';
}

bool isSpace(char16_t c)
{
    return c <= ' ' || c == QChar::ByteOrderMark || (c > 127 && QChar::isSpace(c));
}

bool startsWord(char16_t c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c > 127 && !isSpace(c));
}

} // namespace

bool Token::spells(std::string_view keyword) const
{
    return text.compare(QLatin1String(keyword.data(), qsizetype(keyword.size())), Qt::CaseInsensitive) == 0;
}

Token Lexer::next()
{
    skipSpace();
    Token token{.offset = m_position, .line = m_line};
    if (m_position < m_text.size()) {
        token.kind = scan(token);
        token.text = m_text.sliced(token.offset, m_position - token.offset);
        if (token.kind != TokenKind::Word && token.kind != TokenKind::Symbol) {
            m_line += int(token.text.count('\n'));
        }
    }
    return token;
}

Token Lexer::nextSkippingComments()
{
    Token token = next();
    while (token.kind == TokenKind::Comment && token.closed) {
        token = next();
    }
    return token;
}

char16_t Lexer::at(qsizetype position) const
{
    return position < m_text.size() ? m_text.utf16()[position] : u'\0';
}

void Lexer::skipSpace()
{
    for (; m_position < m_text.size() && isSpace(at(m_position)); ++m_position) {
        m_line += at(m_position) == '\n' ? 1 : 0;
    }
}

void Lexer::skipQuoted(Token& token, char16_t quote)
{
    for (++m_position; m_position < m_text.size(); ++m_position) {
        const char16_t c = at(m_position);
        if ((c == '\\' && quote == '\'') || (c == quote && at(m_position + 1) == quote)) {
            ++m_position;
        } else if (c == quote) {
            ++m_position;
            return;
        }
    }
    m_position = m_text.size();
    token.closed = false;
}

void Lexer::skipPast(Token& token, QStringView closer)
{
    const qsizetype found = m_text.indexOf(closer, m_position + 2);
    token.closed = found >= 0;
    m_position = token.closed ? found + closer.size() : m_text.size();
}

void Lexer::skipLine()
{
    while (m_position < m_text.size() && at(m_position) != '\n' && at(m_position) != '\r') {
        ++m_position;
    }
}

void Lexer::skipPath(Token& token)
{
    for (char16_t c = at(m_position); !isSpace(c) && !QStringView(u";,)'").contains(c); c = at(m_position)) {
        if (c == '"') {
            skipQuoted(token, '"');
        } else {
            ++m_position;
        }
    }
}

TokenKind Lexer::scan(Token& token)
{
    const char16_t c = at(m_position);
    const char16_t following = at(m_position + 1);
    if (c == '@' ||
        ((c == 'f' || c == 'F') && m_text.sliced(m_position).startsWith(u"file://", Qt::CaseInsensitive))) {
        skipPath(token);
        return TokenKind::Path;
    }
    if (startsWord(c)) {
        // A word may hold one dollar sign at a time: in END$$ the pair closes a body.
        for (char16_t inner = c;
             startsWord(inner) || isDigit(inner) || (inner == '$' && at(m_position + 1) != '$');) {
            inner = at(++m_position);
        }
        return TokenKind::Word;
    }
    if (isDigit(c)) {
        while (isDigit(at(m_position)) || (at(m_position) == '.' && isDigit(at(m_position + 1)))) {
            ++m_position;
        }
        return TokenKind::Number;
    }
    if (c == '\'' || c == '"') {
        skipQuoted(token, c);
        return c == '"' ? TokenKind::QuotedName : TokenKind::String;
    }
    if (c == '$' && following == '$') {
        skipPast(token, u"$$");
        return TokenKind::DollarString;
    }
    if (c == '/' && following == '*') {
        skipPast(token, u"*/");
        return TokenKind::Comment;
    }
    if ((c == '-' || c == '/') && following == c) {
        skipLine();
        return TokenKind::Comment;
    }
    ++m_position;
    return TokenKind::Symbol;
}

} // namespace snowdesk::sql
