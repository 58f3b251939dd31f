#include "ui/widgets/Abridged.h"

#include "ui/widgets/Controls.h"

#include <QRegularExpression>

namespace snowdesk::ui {

QString abridged(const QString& text, int longestWord)
{
    const QRegularExpression longWord(QString(R"((\S{%1})\S+(\S{%1}))").arg(longestWord / 2));
    return QString(text).replace(longWord, R"(\1…\2)");
}

void setAbridged(QLabel* label, const QString& text, int longestWord)
{
    constexpr qsizetype longestText = 400;
    const QString words = abridged(text, longestWord);
    label->setText(words.size() > longestText ? words.first(longestText) + "…" : words);
    label->setToolTip(label->text() == text ? QString() : plainToolTip(text));
}

} // namespace snowdesk::ui
