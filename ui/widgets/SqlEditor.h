#pragma once

#include "ui/widgets/CodeView.h"

class QCompleter;

namespace snowdesk::ui {

// Highlighted SQL. It is read-only until setReadOnly(false). Ctrl+Space completes a word.
class SqlEditor : public CodeView {
    Q_OBJECT

public:
    SqlEditor(const QString& name, const QString& description);

    // Tints a line, counted from 1. Zero clears the mark.
    void markErrorLine(int line);

    // Offered beside the keywords and the words already in the text.
    void setCompletions(const QStringList& words) { m_completions = words; }

protected:
    QColor lineFill(int line) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QTextCursor wordBeforeCursor() const;
    void offerCompletions();

    int m_errorLine = 0;
    QStringList m_completions;
    QCompleter* m_completer = nullptr;
};

} // namespace snowdesk::ui
