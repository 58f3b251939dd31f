#include "ui/document/ProjectWatcher.h"

#include <QGuiApplication>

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
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && m_project.current()) {
            lookNow();
            emit userReturned();
        }
    });
}

void ProjectWatcher::survey(bool reloadIfChanged)
{
    const auto look = [project = m_project.current()](const std::stop_token&) {
        const NativeApp* app = project->app.get();
        return std::pair(FolderSurvey::of(project->root), app && app->filesChanged());
    };
    m_job.start(look, [this, reloadIfChanged](const std::pair<FolderSurvey, bool>& found) {
        const auto& [survey, appChanged] = found;
        if (std::exchange(m_watched, survey) != survey) {
            watchAnew();
        }
        if (appChanged || (reloadIfChanged && survey.files != m_project.stamps())) {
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
