#pragma once

#include "core/base/Async.h"
#include "core/base/Diff.h"
#include "ui/widgets/CodeView.h"

namespace snowdesk::ui {

// A unified diff with signs, colour and word-level emphasis. It is computed off the GUI thread.
class DiffView : public CodeView {
    Q_OBJECT

public:
    explicit DiffView(const QString& name);

    void compare(const QString& before, const QString& after);
    const QList<DiffLine>& lines() const { return m_lines; }

protected:
    QString gutterText(int line) const override;
    int gutterCharacters() const override;
    QColor lineFill(int line) const override;

private:
    QList<DiffLine> m_lines;
    std::pair<QString, QString> m_compared;
    int m_numberWidth = 2;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
