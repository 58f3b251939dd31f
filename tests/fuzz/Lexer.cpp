#include "core/sql/Lexer.h"

#include "core/sql/Literals.h"
#include "tests/fuzz/Target.h"

using namespace snowdesk;

// Tokens move forward and stay inside the text, and a string's value survives being quoted again.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const QString text = QString::fromUtf8(QByteArrayView(data, qsizetype(size)));
    sql::Lexer lexer(text);
    qsizetype reached = 0;
    for (sql::Token token = lexer.next(); token.kind != sql::TokenKind::End; token = lexer.next()) {
        require(token.offset >= reached && token.end() > token.offset && token.end() <= text.size());
        reached = token.end();
        if (token.isString() && token.closed) {
            const QString value = sql::stringValue(token);
            const QString quoted = sql::quoteBody(value);
            require(sql::stringValue(sql::Lexer(quoted).next()) == value);
        }
    }
    return 0;
}
