#include "core/streaming/Time.h"

#include <QDateTime>

namespace snowdesk::streaming {

Time currentTime()
{
    return QDateTime::currentMSecsSinceEpoch();
}

QString isoTime(Time moment)
{
    return QDateTime::fromMSecsSinceEpoch(moment, Qt::UTC).toString(Qt::ISODate);
}

QString spoken(Time length)
{
    if (length < 2 * oneMinute) {
        return QString::number(std::max<Time>(length, 0) / oneSecond) + " s";
    }
    if (length < 2 * oneHour) {
        return QString::number(length / oneMinute) + " min";
    }
    return length < 2 * oneDay ? QString::number(length / oneHour) + " h"
                               : QString::number(length / oneDay) + " days";
}

} // namespace snowdesk::streaming
