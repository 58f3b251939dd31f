#include "ui/document/FolderSurvey.h"

#include <QDir>

namespace snowdesk::ui {

// Nearest the top first, so that in a huge folder the files that define the project are the ones watched.
FolderSurvey FolderSurvey::of(const QString& root)
{
    static const QStringList outputs = {"build", "generated", "node_modules", "output", "target"};
    constexpr qsizetype mostWatched = 2000;
    constexpr auto listed = QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    FolderSurvey survey{{root}};
    for (qsizetype next = 0;
         next < survey.folders.size() && survey.folders.size() + survey.files.size() < mostWatched; ++next) {
        for (const QFileInfo& entry :
             QDir(survey.folders[next]).entryInfoList(listed, QDir::Name).mid(0, mostWatched)) {
            if (entry.isFile()) {
                survey.files.insert(entry.filePath(), FileStamp::of(entry));
            } else if (next > 0 || !outputs.contains(entry.fileName())) {
                survey.folders.append(entry.filePath());
            }
        }
    }
    return survey;
}

void restamp(FileStamps& stamps, const QString& path)
{
    if (const QFileInfo file(path); file.exists()) {
        stamps.insert(path, FileStamp::of(file));
    } else {
        stamps.remove(path);
    }
}

} // namespace snowdesk::ui
