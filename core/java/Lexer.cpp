#include "core/java/Lexer.h"

#include <algorithm>

namespace snowdesk::java {
namespace {

bool continuesWord(QChar character)
{
    return character.isLetterOrNumber() || character == '_' || character == '$' || character.isSurrogate();
}

// Each of these gives the length of what `text` starts with.

qsizetype commentLength(QStringView text)
{
    if (text.startsWith(u"//")) {
        return std::ranges::find_first_of(text, QStringView(u"\r\n")) - text.begin();
    }
    if (!text.startsWith(u"/*")) {
        return 0;
    }
    const qsizetype end = text.indexOf(u"*/", 2);
    return end < 0 ? text.size() : end + 2;
}

qsizetype literalLength(QStringView text)
{
    const QStringView quote = text.first(text.startsWith(uR"(""")") ? 3 : 1);
    for (qsizetype index = quote.size(); index < text.size(); index += text[index] == '\\' ? 2 : 1) {
        if (text.sliced(index).startsWith(quote)) {
            return index + quote.size();
        }
        if (text[index] == '\n' && quote.size() == 1) {
            return index;
        }
    }
    return text.size();
}

qsizetype wordLength(QStringView text)
{
    return std::find_if_not(text.begin(), text.end(), continuesWord) - text.begin();
}

std::pair<TokenKind, qsizetype> scanToken(QStringView text)
{
    if (text.front() == '"' || text.front() == '\'') {
        return {TokenKind::Literal, literalLength(text)};
    }
    if (continuesWord(text.front())) {
        return {text.front().isDigit() ? TokenKind::Number : TokenKind::Word, wordLength(text)};
    }
    return {TokenKind::Symbol, 1};
}

} // namespace

Tokens tokenize(QStringView source)
{
    Tokens tokens;
    int line = 1;
    for (qsizetype offset = 0; offset < source.size();) {
        const QStringView unread = source.sliced(offset);
        qsizetype length = unread.front().isSpace() ? 1 : commentLength(unread);
        if (length == 0) {
            const auto [kind, size] = scanToken(unread);
            tokens.append({kind, unread.first(size), offset, line});
            length = size;
        }
        line += int(std::count(unread.begin(), unread.begin() + length, u'\n'));
        offset += length;
    }
    return tokens;
}

qsizetype closingBracket(const Tokens& tokens, qsizetype open)
{
    qsizetype depth = 0;
    for (qsizetype index = open; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.is('(') || token.is('[') || token.is('{')) {
            ++depth;
        } else if ((token.is(')') || token.is(']') || token.is('}')) && --depth == 0) {
            return index;
        }
    }
    return tokens.size();
}

} // namespace snowdesk::java
