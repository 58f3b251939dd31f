#pragma once

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace snowdesk::ui {

const QStringList& sqlKeywords();

// Colours SQL with the lexer that reads it, so what looks like a string is one. Colouring a line costs far
// more than reading it, so only lines that come into view are coloured.
class SqlHighlighter : public QSyntaxHighlighter {
public:
    explicit SqlHighlighter(QPlainTextEdit* editor);

protected:
    void highlightBlock(const QString& text) override;

private:
    void colourLinesInView();

    QPlainTextEdit* m_editor;
    int m_firstInView = 0;
};

} // namespace snowdesk::ui
