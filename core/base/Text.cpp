#include "core/base/Text.h"

#include <QLocale>

namespace snowdesk {

bool matchesGlob(QStringView pattern, QStringView text)
{
    qsizetype inPattern = 0;
    qsizetype afterStar = -1;
    qsizetype starEnd = 0;
    for (qsizetype inText = 0; inText < text.size();) {
        const QChar wanted = inPattern < pattern.size() ? pattern[inPattern] : QChar();
        if (wanted == '*') {
            afterStar = ++inPattern;
            starEnd = inText;
        } else if (!wanted.isNull() && (wanted == '?' || wanted.toUpper() == text[inText].toUpper())) {
            ++inPattern;
            ++inText;
        } else if (afterStar >= 0) {
            inPattern = afterStar;
            inText = ++starEnd;
        } else {
            return false;
        }
    }
    return pattern.sliced(inPattern).count('*') == pattern.size() - inPattern;
}

QString counted(qint64 count, const QString& noun, const QString& plural)
{
    if (count == 1) {
        return "1 " + noun;
    }
    return grouped(count) + ' ' + (plural.isEmpty() ? noun + 's' : plural);
}

QString grouped(qint64 number)
{
    static const QLocale english(QLocale::English);
    return english.toString(number);
}

} // namespace snowdesk
