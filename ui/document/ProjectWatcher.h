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

    // For changes that no watch reports: in a build's new folder, or on a network drive.
    void lookNow() { m_settle.start(); }

signals:
    void userReturned(); // from another program, which may have changed any file

private:
    void survey(bool reloadIfChanged);
    void watchAnew();

    ProjectDocument& m_project;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    FolderSurvey m_watched;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
