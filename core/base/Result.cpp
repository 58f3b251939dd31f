#include "core/base/Result.h"

namespace snowdesk {

QString Place::text() const
{
    return line > 0 ? file + ':' + QString::number(line) : file;
}

QString Error::text() const
{
    const QString where = place.file.isEmpty() ? QString() : place.text() + ": ";
    // A server's message may lack its full stop.
    const bool openEnded = !message.isEmpty() && message.back().isLetterOrNumber();
    return where + message + (hint.isEmpty() ? QString() : (openEnded ? ". " : " ") + hint);
}

} // namespace snowdesk
