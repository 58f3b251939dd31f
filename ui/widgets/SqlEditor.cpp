#include "ui/widgets/SqlEditor.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/SqlHighlighter.h"

#include <QRegularExpression>
#include <QTextBlock>

namespace snowdesk::ui {

SqlEditor::SqlEditor(const QString& name, const QString& description) : CodeView(name, description)
{
    new SqlHighlighter(document());
}

void SqlEditor::markErrorLine(int line)
{
    m_errorLine = line;
    viewport()->update();
    update();
}

QColor SqlEditor::lineFill(int line) const
{
    return line + 1 == m_errorLine ? colors().fill(Tone::Danger) : QColor();
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    static const QRegularExpression indentation(R"(^[ \t]*)");
    const QTextCursor cursor = textCursor();
    if (!isReadOnly() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        insertPlainText('\n' +
                        indentation.match(cursor.block().text().left(cursor.positionInBlock())).captured());
        ensureCursorVisible();
    } else if (!isReadOnly() && event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier) {
        if (!cursor.hasSelection()) {
            insertPlainText(QString(4 - cursor.positionInBlock() % 4, ' '));
        }
    } else if (event->key() == Qt::Key_Escape) {
        // Tab indents, so this is the way out by keyboard.
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call)
    } else {
        CodeView::keyPressEvent(event);
    }
}

} // namespace snowdesk::ui
