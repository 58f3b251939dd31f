#include "ui/widgets/SqlEditor.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/SqlHighlighter.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStringListModel>
#include <QTextBlock>

namespace snowdesk::ui {

SqlEditor::SqlEditor(const QString& name, const QString& description) : CodeView(name, description)
{
    new SqlHighlighter(this);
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
    const bool completing = m_completer && m_completer->popup()->isVisible();
    if (completing &&
        QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape}.contains(event->key())) {
        event->ignore(); // the list takes these
    } else if (!isReadOnly() && event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offerCompletions();
    } else if (!isReadOnly() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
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
        if (completing) {
            wordBeforeCursor().hasSelection() ? offerCompletions() : m_completer->popup()->hide();
        }
    }
}

QTextCursor SqlEditor::wordBeforeCursor() const
{
    QTextCursor word = textCursor();
    word.clearSelection();
    for (QChar c = document()->characterAt(word.position() - 1); c.isLetterOrNumber() || c == '_';
         c = document()->characterAt(word.position() - 1)) {
        word.movePosition(QTextCursor::PreviousCharacter, QTextCursor::KeepAnchor);
    }
    return word;
}

void SqlEditor::offerCompletions()
{
    if (!m_completer) {
        m_completer = new QCompleter(QStringList(), this);
        m_completer->setWidget(this);
        m_completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_completer->popup()->setObjectName("completions");
        m_completer->popup()->setFont(font());
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
                [this](const QString& word) { wordBeforeCursor().insertText(word); });
    }
    const QString typed = wordBeforeCursor().selectedText();
    if (!m_completer->popup()->isVisible()) {
        static const QRegularExpression wordPattern(R"([A-Za-z_]\w{2,})");
        constexpr int reach = 20000;
        QStringList words = m_completions + sqlKeywords();
        for (const QRegularExpressionMatch& match : wordPattern.globalMatch(
                 code().mid(std::max(0, textCursor().position() - reach), qsizetype(2) * reach))) {
            words.append(match.captured());
        }
        words.removeDuplicates();
        words.removeAll(typed);
        static_cast<QStringListModel*>(m_completer->model())->setStringList(words);
    }
    m_completer->setCompletionPrefix(typed);
    m_completer->complete(
        {cursorRect().translated(viewportMargins().left(), 0).topLeft(), QSize(280, cursorRect().height())});
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

} // namespace snowdesk::ui
