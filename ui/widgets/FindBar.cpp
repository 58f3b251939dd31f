#include "ui/widgets/FindBar.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QPlainTextEdit>

namespace snowdesk::ui {

FindBar::FindBar(QPlainTextEdit* editor)
    : QFrame(editor), m_editor(editor), m_field(searchField("editorFind", "Find")),
      m_status(named(label("No match", Type::Small, Tone::Danger), "editorFindStatus"))
{
    setProperty("look", "card");
    setFont(ui::font(Type::Body));
    m_field->setFixedWidth(180);
    m_status->hide();
    setLayout(padded(row({m_field, m_status}), 4, 4));
    editor->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this,
            [this] { findFrom(m_editor->textCursor().selectionStart(), {}); });
}

void FindBar::open()
{
    if (m_editor->textCursor().hasSelection()) {
        m_field->setText(m_editor->textCursor().selectedText().left(200));
    }
    show();
    place();
    m_field->setFocus();
    m_field->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    const QTextCursor cursor = m_editor->textCursor();
    if (event->key() == Qt::Key_Escape) {
        m_editor->setFocus();
        hide();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const bool back = event->modifiers().testFlag(Qt::ShiftModifier);
        findFrom(back ? cursor.selectionStart() : cursor.selectionEnd(),
                 back ? QTextDocument::FindBackward : QTextDocument::FindFlags());
    }
    // No key goes on to the editor, which would type it.
}

bool FindBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void FindBar::findFrom(int position, QTextDocument::FindFlags flags)
{
    const QTextDocument& text = *m_editor->document();
    QTextCursor match = text.find(m_field->text(), position, flags);
    if (match.isNull()) {
        match = text.find(m_field->text(), flags ? text.characterCount() - 1 : 0, flags);
    }
    if (!match.isNull()) {
        m_editor->setTextCursor(match);
    }
    m_status->setVisible(match.isNull() && !m_field->text().isEmpty());
    place();
}

void FindBar::place()
{
    adjustSize();
    move(m_editor->width() - width() - 14, 4);
}

} // namespace snowdesk::ui
