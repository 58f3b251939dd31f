#pragma once

#include <QPlainTextEdit>

namespace snowdesk::ui {

// Read-only monospace text with a gutter. By default the gutter numbers the lines. Ctrl+F finds.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeView(const QString& name, const QString& description);

    // Keeps the cursor and the scroll position when the text is what it already holds.
    void setCode(const QString& text);
    // Unlike toPlainText, leaves no-break spaces as they are.
    QString code() const;

protected:
    virtual QString gutterText(int line) const { return QString::number(line + 1); }
    virtual int gutterCharacters() const;
    // Invalid for none.
    virtual QColor lineFill(int /*line*/) const { return {}; }

    void fitGutter();
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLines(QWidget* target);

    QWidget* m_gutter;
};

} // namespace snowdesk::ui
