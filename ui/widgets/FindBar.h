#pragma once

#include <QFrame>
#include <QTextDocument>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace snowdesk::ui {

// Floats over an editor's top right corner. Enter finds the next match, Shift+Enter the one before, and
// Escape closes it.
class FindBar : public QFrame {
    Q_OBJECT

public:
    explicit FindBar(QPlainTextEdit* editor);

    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void findFrom(int position, QTextDocument::FindFlags flags);
    void place();

    QPlainTextEdit* m_editor;
    QLineEdit* m_field;
    QLabel* m_status;
};

} // namespace snowdesk::ui
