#include "ui/document/ProjectWatcher.h"

#include <QDateTime>
#include <QDir>

namespace snowdesk::ui {
namespace {

struct Survey {
    QStringList paths;
    size_t stamp = 0; // of every file's name, size and time
};

// Nearest the top first, so that in a huge folder the files that define the project are the ones watched.
Survey surveyFolder(const QString& root)
{
    static const QStringList outputs = {"build", "generated", "node_modules", "output", "target"};
    constexpr qsizetype mostWatched = 2000;
    Survey survey{{root}};
    for (QStringList folders = {root}; !folders.isEmpty() && survey.paths.size() < mostWatched;) {
        const QDir folder(folders.takeFirst());
        for (const QFileInfo& entry :
             folder
                 .entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks,
                                QDir::Name)
                 .mid(0, mostWatched)) {
            if (entry.isFile()) {
                survey.stamp = qHashMulti(survey.stamp, entry.filePath(), entry.size(),
                                          entry.lastModified().toMSecsSinceEpoch());
            } else if (folder.path() != root || !outputs.contains(entry.fileName())) {
                folders.append(entry.filePath());
            } else {
                continue;
            }
            survey.paths.append(entry.filePath());
        }
    }
    return survey;
}

} // namespace

ProjectWatcher::ProjectWatcher(ProjectDocument& project) : m_project(project)
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(300);
    m_settle.callOnTimeout(this,
                           [this] { m_project.busy() || m_job.running() ? m_settle.start() : survey(true); });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&project, &ProjectDocument::changed, this, [this] { survey(false); });
}

void ProjectWatcher::survey(bool reloadIfChanged)
{
    m_job.start([root = m_project.current()->root](const std::stop_token&) { return surveyFolder(root); },
                [this, reloadIfChanged](const Survey& survey) {
                    // A file that was saved by replacing it has to be watched anew.
                    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
                        !watched.isEmpty()) {
                        m_watcher.removePaths(watched);
                    }
                    m_watcher.addPaths(survey.paths);
                    if (std::exchange(m_stamp, survey.stamp) != survey.stamp && reloadIfChanged) {
                        m_project.reload();
                    }
                });
}

} // namespace snowdesk::ui
