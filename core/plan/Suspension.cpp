#include "core/plan/Suspension.h"

namespace snowdesk {
namespace {

// The zone is the session's, whichever that is, so only the difference between two of these means anything.
QDateTime sessionTime(const QString& text)
{
    return QDateTime::fromString(text.left(19) + 'Z', Qt::ISODate);
}

} // namespace

Result<QString> suspensionMark(const Step& suspend, Connection& connection, const std::stop_token& stop)
{
    if (suspend.action != Action::Suspend || !suspend.probe) {
        return QString();
    }
    TRY_LET(shown, connection.read(suspend.probe->sql, stop));
    const std::optional<qsizetype> row = shown.rowNamed(suspend.probe->row);
    return row ? shown.value(*row, u"last_suspended_on") : QString();
}

Result<bool> suspendedAgain(const Step& suspend, const QString& mark, const QDateTime& pushedAt,
                            Connection& connection, const std::stop_token& stop)
{
    TRY_LET(latest, suspensionMark(suspend, connection, stop));
    if (latest.isEmpty() || !mark.isEmpty()) {
        return !latest.isEmpty() && latest != mark;
    }
    // Ages are compared, each by its own clock, because the two clocks need not agree.
    constexpr qint64 secondsOfAPush = 300;
    TRY_LET(now, connection.read("SELECT CURRENT_TIMESTAMP()", stop));
    const qint64 age = sessionTime(latest).secsTo(sessionTime(now.firstValue()));
    return pushedAt.secsTo(QDateTime::currentDateTimeUtc()) - age > secondsOfAPush;
}

} // namespace snowdesk
