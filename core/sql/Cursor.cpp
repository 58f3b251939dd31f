#include "core/sql/Cursor.h"

#include "core/sql/Literals.h"
#include "core/sql/Names.h"

namespace snowdesk::sql {

Cursor::Cursor(QStringView text, int firstLine)
    : m_text(text), m_lexer(text, firstLine), m_token(m_lexer.nextSkippingComments())
{
}

Token Cursor::take()
{
    if (!atEnd()) {
        m_consumed = m_token.end();
    }
    return std::exchange(m_token, m_lexer.nextSkippingComments());
}

bool Cursor::accept(char symbol)
{
    const bool matches = m_token.is(symbol);
    if (matches) {
        take();
    }
    return matches;
}

bool Cursor::accept(std::string_view keywords)
{
    const size_t space = keywords.find(' ');
    if (!m_token.is(keywords.substr(0, space))) {
        return false;
    }
    const Cursor start = *this;
    take();
    if (space != std::string_view::npos && !accept(keywords.substr(space + 1))) {
        *this = start;
        return false;
    }
    return true;
}

QStringList Cursor::name()
{
    const Cursor start = *this;
    QStringList parts;
    do {
        if (m_token.kind == TokenKind::Word) {
            parts.append(take().text.toString().toUpper());
        } else if (m_token.kind == TokenKind::QuotedName && m_token.closed) {
            parts.append(take().text.sliced(1).chopped(1).toString().replace("\"\"", "\""));
        } else {
            *this = start;
            return {};
        }
    } while (accept('.'));
    return parts;
}

std::optional<QString> Cursor::string()
{
    if (!m_token.isString() || !m_token.closed) {
        return std::nullopt;
    }
    return stringValue(take());
}

std::optional<QList<QStringView>> Cursor::parenthesized()
{
    const Cursor start = *this;
    if (!accept('(')) {
        return std::nullopt;
    }
    QList<QStringView> items;
    qsizetype itemStart = m_token.offset;
    for (int depth = 0; !atEnd();) {
        if (depth > 0 || (!m_token.is(',') && !m_token.is(')'))) {
            const Token token = take();
            depth += int(token.is('(') || token.is('[')) - int(token.is(')') || token.is(']'));
            continue;
        }
        const bool last = m_token.is(')');
        if (!last || !items.isEmpty() || m_consumed > itemStart) {
            items.append(m_text.sliced(itemStart, std::max(m_consumed, itemStart) - itemStart));
        }
        take();
        if (last) {
            return items;
        }
        itemStart = m_token.offset;
    }
    *this = start;
    return std::nullopt;
}

std::optional<QString> Cursor::signature()
{
    const Cursor start = *this;
    const QStringList parts = name();
    const auto items = parenthesized();
    if (parts.isEmpty() || !items) {
        *this = start;
        return std::nullopt;
    }
    QStringList types;
    for (const QStringView item : *items) {
        types.append(item.toString());
    }
    return sql::signature(parts, types);
}

} // namespace snowdesk::sql
