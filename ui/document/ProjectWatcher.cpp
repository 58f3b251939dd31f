#include "ui/document/ProjectWatcher.h"

namespace snowdesk::ui {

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
    m_job.start([root = m_project.current()->root](const std::stop_token&) { return FolderSurvey::of(root); },
                [this, reloadIfChanged](const FolderSurvey& survey) {
                    if (std::exchange(m_watched, survey) != survey) {
                        watchAnew();
                    }
                    if (reloadIfChanged && survey.files != m_project.stamps()) {
                        m_project.busy() ? m_settle.start() : m_project.reload();
                    }
                });
}

// A file that was saved by replacing it has lost its watch.
void ProjectWatcher::watchAnew()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    m_watcher.addPaths(m_watched.folders + m_watched.files.keys());
    m_settle.start(); // for what changed while nothing was watching
}

} // namespace snowdesk::ui
