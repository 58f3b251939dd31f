#pragma once

#include <QStringView>

#include <string_view>

namespace snowdesk::sql {

enum class TokenKind {
    End,
    Word,
    QuotedName,   // "name"
    String,       // 'text'
    DollarString, // $$text$$
    Number,
    Path, // @stage/folder, or an unquoted file:// address
    Comment,
    Symbol, // any other single character
};

// A view into the text being read, which must outlive it.
struct Token {
    TokenKind kind = TokenKind::End;
    QStringView text;
    qsizetype offset = 0;
    int line = 1;
    bool closed = true; // false for a string, name or comment that runs to the end of the text

    qsizetype end() const { return offset + text.size(); }
    bool isString() const { return kind == TokenKind::String || kind == TokenKind::DollarString; }
    bool is(char symbol) const { return kind == TokenKind::Symbol && text.front() == symbol; }

    // Whether this is `keyword`, which is given in upper case, in any letter case.
    bool is(std::string_view keyword) const
    {
        return kind == TokenKind::Word && text.size() == qsizetype(keyword.size()) && spells(keyword);
    }

private:
    bool spells(std::string_view keyword) const;
};

class Lexer {
public:
    explicit Lexer(QStringView text, int firstLine = 1) : m_text(text), m_line(firstLine) {}

    Token next();
    Token nextSkippingComments();

private:
    char16_t at(qsizetype position) const;
    void skipSpace();
    void skipQuoted(Token& token, char16_t quote);
    void skipPast(Token& token, QStringView closer);
    void skipLine();
    void skipPath(Token& token);
    TokenKind scan(Token& token);

    QStringView m_text;
    qsizetype m_position = 0;
    int m_line;
};

} // namespace snowdesk::sql
