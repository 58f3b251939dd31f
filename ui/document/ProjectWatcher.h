#pragma once

#include "ui/document/ProjectDocument.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace snowdesk::ui {

// Reloads the project when something else changes its files: an editor, git or a build.
class ProjectWatcher : public QObject {
    Q_OBJECT

public:
    explicit ProjectWatcher(ProjectDocument& project);

private:
    void survey(bool reloadIfChanged);

    ProjectDocument& m_project;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    size_t m_stamp = 0;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
