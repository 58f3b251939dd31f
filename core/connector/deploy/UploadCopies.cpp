#include "core/connector/deploy/UploadCopies.h"

#include "core/base/Files.h"

#include <QDateTime>
#include <QDir>

namespace snowdesk {

QString uploadCopyPath(const QString& md5, const QString& name)
{
    return dataPath("uploads/" + md5 + '/' + name);
}

void pruneUploadCopies()
{
    constexpr qsizetype keptForAWeek = 20;
    const QDateTime now = QDateTime::currentDateTime();
    const QFileInfoList copies =
        QDir(dataPath("uploads"))
            .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Time);
    for (qsizetype index = 0; index < copies.size(); ++index) {
        if (copies[index].lastModified() < (index < keptForAWeek ? now.addDays(-7) : now.addSecs(-3600))) {
            QDir(copies[index].filePath()).removeRecursively();
        }
    }
}

} // namespace snowdesk
