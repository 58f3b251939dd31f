#pragma once

#include "ui/widgets/CodeView.h"

namespace snowdesk::ui {

// Highlighted SQL. It is read-only until setReadOnly(false).
class SqlEditor : public CodeView {
    Q_OBJECT

public:
    SqlEditor(const QString& name, const QString& description);

    // Tints a line, counted from 1. Zero clears the mark.
    void markErrorLine(int line);

protected:
    QColor lineFill(int line) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int m_errorLine = 0;
};

} // namespace snowdesk::ui
