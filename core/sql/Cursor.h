#pragma once

#include "core/sql/Lexer.h"

#include <QStringList>

#include <optional>

namespace snowdesk::sql {

// Reads one statement token by token, skipping comments. A read that does not match consumes nothing,
// and a copy of the cursor is a bookmark.
class Cursor {
public:
    explicit Cursor(QStringView text, int firstLine = 1);

    const Token& peek() const { return m_token; }
    Token take();
    bool atEnd() const { return m_token.kind == TokenKind::End; }
    qsizetype consumed() const { return m_consumed; } // the end of the last token taken
    QStringView rest() const { return m_text.sliced(m_token.offset); }

    bool accept(char symbol);
    // Upper-case keywords with single spaces between them: "OR REPLACE". All of them or none.
    bool accept(std::string_view keywords);

    // A dotted name as stored names; empty when none is next.
    QStringList name();
    std::optional<QString> string();
    // The comma-separated items of a parenthesized list, as written.
    std::optional<QList<QStringView>> parenthesized();
    // A name and its argument types, canonical: "PUBLIC.P(VARCHAR)".
    std::optional<QString> signature();

private:
    QStringView m_text;
    Lexer m_lexer;
    Token m_token;
    qsizetype m_consumed = 0;
};

} // namespace snowdesk::sql
