#include "ui/connector/JavaHighlighter.h"

#include "ui/theme/Theme.h"

#include <QRegularExpression>

namespace snowdesk::ui {

JavaHighlighter::JavaHighlighter(QTextDocument* document) : QSyntaxHighlighter(document)
{
    connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
}

void JavaHighlighter::highlightBlock(const QString& text)
{
    static const QRegularExpression part(
        R"re((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')|\b()re"
        "abstract|boolean|break|case|catch|class|continue|default|double|else|enum|extends|false|final|"
        "finally|"
        "for|if|implements|import|instanceof|int|interface|long|new|null|package|private|protected|public|"
        R"(return|static|super|switch|this|throws?|true|try|var|void|while)\b)");
    static constexpr std::array tones = {Tone::Neutral, Tone::Neutral, Tone::Success,
                                         Tone::Accent}; // by group
    constexpr int openComment = 2;

    const QString opener = previousBlockState() == openComment ? "/* " : "";
    setCurrentBlockState(0);
    for (const QRegularExpressionMatch& match : part.globalMatch(opener + text)) {
        const int begin = int(std::max(match.capturedStart(), opener.size()));
        setFormat(begin - int(opener.size()), int(match.capturedEnd()) - begin,
                  colors().of(tones.at(size_t(match.lastCapturedIndex() - 1))));
        setCurrentBlockState(match.hasCaptured(openComment) ? openComment : 0);
    }
}

} // namespace snowdesk::ui
