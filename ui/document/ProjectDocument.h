#pragma once

#include "core/base/Async.h"
#include "core/workspace/Project.h"
#include "ui/document/FolderSurvey.h"

#include <QUndoStack>

namespace snowdesk::ui {

// The stamps are taken before the files are read, so a change during the reading shows as one.
struct StampedProject {
    Project project;
    FileStamps stamps;
};

// The open project. Every edit is saved at once and can be undone, so there is no unsaved state to lose.
// File work runs off the GUI thread, one job at a time, each on the project as the one before left it.
class ProjectDocument : public QObject {
    Q_OBJECT

public:
    using MakeEdits = std::function<Result<FileEdits>(const Project&)>;
    using Done = std::function<void(const Status&)>;

    // Null while none is open.
    const std::shared_ptr<const Project>& current() const { return m_project; }
    // Its files as they were when current() was read.
    const FileStamps& stamps() const { return m_stamps; }
    const QUndoStack& history() const { return m_history; }
    bool busy() const { return m_busy; }

    // The project that is open stays so if this one cannot be opened.
    void open(const QString& path, const Done& done);
    void reload();

    // `make` runs off the GUI thread, so it captures by value. Without `done`, a failure is signalled.
    void edit(const QString& title, const MakeEdits& make, const Done& done = {});
    // Like edit, for a record of what happened, which undoing other edits must not erase.
    void record(const MakeEdits& make, const Done& done = {}) { edit({}, make, done); }
    void undo();
    void redo();
    // Undoes all but the first `kept` edits.
    void undoAll(int kept = 0);
    // Counts the edits in effect that were made before a push, from here or from the command line.
    void countPushedEdits(const std::function<void(int pushed)>& counted);

    // Runs `act` on the GUI thread once the edits asked for so far are saved.
    void afterEdits(const std::function<void()>& act);

signals:
    void opened();   // another project; changed() follows
    void edited();   // by the user here, not by something outside; changed() follows
    void reloaded(); // from disk; changed() follows
    void changed();
    void failed(const snowdesk::Error& error);

private:
    enum class Direction { Undo, Redo };

    void enqueue(std::function<void()> job);
    void next();
    void adopt(StampedProject read);
    void moveInHistory(Direction direction);

    std::shared_ptr<const Project> m_project;
    FileStamps m_stamps;
    QUndoStack m_history;
    QList<std::function<void()>> m_queue;
    bool m_busy = false;
};

} // namespace snowdesk::ui
