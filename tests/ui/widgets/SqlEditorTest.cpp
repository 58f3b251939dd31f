#include "ui/widgets/SqlEditor.h"

#include "tests/support/Test.h"
#include "ui/theme/Theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextBlock>

using namespace snowdesk;

class SqlEditorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ui::SqlEditor> m_editor;

    QColor firstColourOfLine(int line) const
    {
        return m_editor->document()
            ->findBlockByNumber(line)
            .layout()
            ->formats()
            .value(0)
            .format.foreground()
            .color();
    }

private slots:
    void init()
    {
        m_editor = std::make_unique<ui::SqlEditor>("editor", "Editor");
        m_editor->setReadOnly(false);
        m_editor->show();
    }

    void cleanup() { m_editor.reset(); }

    void coloursLinesAsTheyComeIntoView()
    {
        m_editor->setCode("SELECT 'open\n" + QString("still the string\n").repeated(2000) + "'\nRETURN");
        QTRY_COMPARE(firstColourOfLine(0), ui::colors().of(ui::Tone::Accent));
        m_editor->verticalScrollBar()->setValue(m_editor->verticalScrollBar()->maximum());
        QTRY_COMPARE(firstColourOfLine(2000), ui::colors().of(ui::Tone::Success));
        QCOMPARE(firstColourOfLine(2002), ui::colors().of(ui::Tone::Accent));
    }

    void keepsIndentationAndNoBreakSpaces()
    {
        m_editor->setCode("  a\u00A0b");
        m_editor->moveCursor(QTextCursor::End);
        QTest::keyClick(m_editor.get(), Qt::Key_Return);
        QTest::keyClick(m_editor.get(), Qt::Key_Tab);
        QCOMPARE(m_editor->code(), "  a\u00A0b\n    ");
    }

    void findsAndWrapsWithoutTypingIntoTheText()
    {
        m_editor->setCode("one Two one two");
        QTest::keySequence(m_editor.get(), QKeySequence::Find);
        auto* field = m_editor->findChild<QLineEdit*>("editorFind");
        QTest::keyClicks(field, "two");
        for (const int position : {4, 12, 4}) {
            QCOMPARE(m_editor->textCursor().selectionStart(), position);
            QTest::keyClick(field, Qt::Key_Return);
        }
        QCOMPARE(m_editor->code(), "one Two one two");
    }

    void completesAWord()
    {
        m_editor->setCompletions({"resource_id"});
        QTest::keyClicks(m_editor.get(), ":reso");
        QTest::keyClick(m_editor.get(), Qt::Key_Space, Qt::ControlModifier);
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(m_editor->code(), ":resource_id");
    }
};

SNOWDESK_TEST(SqlEditorTest);
#include "SqlEditorTest.moc"
