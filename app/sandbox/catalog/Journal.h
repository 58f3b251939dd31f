#pragma once

#include "app/sandbox/catalog/Object.h"

#include <QFile>

namespace snowdesk::sandbox {

struct Change {
    Object object;
    bool dropped = false;
};

// An append-only file with one line per statement, so a kill loses a whole statement or none of it.
class Journal {
public:
    // The changes recorded so far.
    Result<QList<Change>> open(const QString& path);
    bool isOpen() const { return m_file.isOpen(); }
    Status append(const QList<Change>& changes);

private:
    QFile m_file;
};

} // namespace snowdesk::sandbox
