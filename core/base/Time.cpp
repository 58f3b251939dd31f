#include "core/base/Time.h"

#include <QDateTime>

namespace snowdesk {

std::optional<qint64> parseTime(QString text)
{
    text.replace(" +", "+").replace(" -", "-").replace(" Z", "Z");
    QDateTime moment = QDateTime::fromString(text + 'Z', Qt::ISODateWithMs);
    if (!moment.isValid()) {
        moment = QDateTime::fromString(text, Qt::ISODateWithMs);
    }
    return moment.isValid() ? std::optional(moment.toMSecsSinceEpoch()) : std::nullopt;
}

} // namespace snowdesk
