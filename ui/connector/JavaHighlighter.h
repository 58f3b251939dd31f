#pragma once

#include <QSyntaxHighlighter>

namespace snowdesk::ui {

// Colours Java's comments, literals and keywords.
class JavaHighlighter : public QSyntaxHighlighter {
public:
    explicit JavaHighlighter(QTextDocument* document);

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace snowdesk::ui
