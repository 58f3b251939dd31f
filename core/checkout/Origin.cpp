#include "core/checkout/Origin.h"

#include <QRegularExpression>
#include <QUrl>

namespace snowdesk {
namespace {

const QRegularExpression& markPattern()
{
    static const QRegularExpression pattern(
        R"( ?\[snowdesk user=([\w%@.~-]*) checkout=([0-9a-f]*) )"
        R"(commits=([0-9a-f,]*) version=([0-9a-f]*) saved=(\d+)(?: set=([\w%.~-]*))?[^\]]*\])");
    return pattern;
}

} // namespace

QString Origin::mark() const
{
    return QString("[snowdesk user=%1 checkout=%2 commits=%3 version=%4 saved=%5%6]")
        .arg(QString::fromLatin1(QUrl::toPercentEncoding(user, "@")), checkout, commits.join(','), version,
             QString::number(savedAt), set.isEmpty() ? QString() : " set=" + QUrl::toPercentEncoding(set));
}

std::optional<Origin> Origin::markedIn(const QString& text)
{
    QRegularExpressionMatch match;
    if (text.lastIndexOf(markPattern(), &match) < 0) {
        return std::nullopt;
    }
    return Origin{QUrl::fromPercentEncoding(match.captured(1).toLatin1()),
                  match.captured(2),
                  match.captured(3).split(',', Qt::SkipEmptyParts),
                  match.captured(4),
                  match.captured(5).toLongLong(),
                  QUrl::fromPercentEncoding(match.captured(6).toLatin1())};
}

QString Origin::marking(QString text) const
{
    return text.remove(markPattern()).isEmpty() ? mark() : text + ' ' + mark();
}

} // namespace snowdesk
