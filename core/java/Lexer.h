#pragma once

#include <QList>
#include <QStringView>

namespace snowdesk::java {

enum class TokenKind {
    Word,    // a name or a keyword
    Number,  // also swallows a suffix, as in 10L
    Literal, // a string, a text block or a character, with its quotes
    Symbol   // any other single character, so :: and -> are two tokens each
};

// A view into the source, which must outlive it.
struct Token {
    TokenKind kind = TokenKind::Symbol;
    QStringView text;
    qsizetype offset = 0;
    int line = 1;

    qsizetype end() const { return offset + text.size(); }
    bool isWord() const { return kind == TokenKind::Word; }
    bool is(QStringView word) const { return isWord() && text == word; }
    bool is(char symbol) const { return kind == TokenKind::Symbol && text.front() == symbol; }
};

using Tokens = QList<Token>;

// Leaves out comments. Never fails: an unclosed string ends with its line, and an unclosed comment with the
// source.
Tokens tokenize(QStringView source);

// The index of the bracket that closes the (, [ or { at `open`; tokens.size() when none does.
qsizetype closingBracket(const Tokens& tokens, qsizetype open);

} // namespace snowdesk::java
