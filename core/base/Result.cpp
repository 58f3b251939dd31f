#include "core/base/Result.h"

namespace snowdesk {

QString Place::text() const
{
    return line > 0 ? file + ':' + QString::number(line) : file;
}

QString Error::text() const
{
    const QString where = place.file.isEmpty() ? QString() : place.text() + ": ";
    return where + message + (hint.isEmpty() ? QString() : ' ' + hint);
}

} // namespace snowdesk
