#include "ui/widgets/DiffView.h"

#include "core/base/Text.h"
#include "ui/theme/Theme.h"

#include <QSyntaxHighlighter>

namespace snowdesk::ui {
namespace {

constexpr qsizetype mostDiffLines = 4000;

class WordEmphasis : public QSyntaxHighlighter {
public:
    explicit WordEmphasis(DiffView* view) : QSyntaxHighlighter(view->document()), m_view(view)
    {
        connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override
    {
        const DiffLine line = m_view->lines().value(currentBlock().blockNumber());
        if (line.kind == DiffLine::Kind::Skipped) {
            return setFormat(0, int(text.size()), colors().muted);
        }
        QColor tint = colors().of(line.kind == DiffLine::Kind::Added ? Tone::Success : Tone::Danger);
        tint.setAlphaF(0.22F);
        QTextCharFormat emphasis;
        emphasis.setBackground(tint);
        for (const auto& [begin, length] : line.changedWords) {
            setFormat(begin, length, emphasis);
        }
    }

private:
    DiffView* m_view;
};

} // namespace

DiffView::DiffView(const QString& name) : CodeView(name, "Differences")
{
    new WordEmphasis(this);
}

void DiffView::compare(const QString& before, const QString& after)
{
    if (std::exchange(m_compared, {before, after}) == std::pair(before, after)) {
        return;
    }
    m_job.start([before, after](const std::stop_token&) { return diffLines(before, after); },
                [this](QList<DiffLine> lines) {
                    if (const qsizetype extra = lines.size() - mostDiffLines; extra > 0) {
                        lines.resize(mostDiffLines);
                        lines.append({DiffLine::Kind::Skipped, counted(extra, "more line") + " not shown"});
                    }
                    m_lines = std::move(lines);
                    QStringList texts;
                    int highest = 10;
                    for (const DiffLine& line : m_lines) {
                        texts.append(line.text);
                        highest = std::max(highest, line.number);
                    }
                    m_numberWidth = int(QString::number(highest).size());
                    setPlainText(texts.join('\n'));
                    fitGutter();
                });
}

QString DiffView::gutterText(int line) const
{
    static constexpr std::array signs = {"  ", " +", " -", "  "};
    const DiffLine shown = m_lines.value(line);
    return (shown.number > 0 ? QString::number(shown.number) : QString()) + signs.at(size_t(shown.kind));
}

int DiffView::gutterCharacters() const
{
    return m_numberWidth + 2;
}

QColor DiffView::lineFill(int line) const
{
    static constexpr std::array tones = {Tone::Neutral, Tone::Success, Tone::Danger, Tone::Neutral};
    const DiffLine::Kind kind = m_lines.value(line).kind;
    return kind == DiffLine::Kind::Same ? QColor() : colors().fill(tones.at(size_t(kind)));
}

} // namespace snowdesk::ui
