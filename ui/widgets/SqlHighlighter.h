#pragma once

#include <QSyntaxHighlighter>

namespace snowdesk::ui {

// Colours SQL with the lexer that reads it, so what looks like a string is one.
class SqlHighlighter : public QSyntaxHighlighter {
public:
    explicit SqlHighlighter(QTextDocument* document);

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace snowdesk::ui
