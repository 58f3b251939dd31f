#include "ui/document/ProjectDocument.h"

#include "core/base/Lock.h"
#include "core/plan/History.h"

namespace snowdesk::ui {
namespace {

// Saving can fail and takes time, which QUndoCommand allows for neither. So the stack only keeps the
// order, and moves once the files have.
struct EditCommand : QUndoCommand {
    EditCommand(const QString& title, FileEdits saved) : QUndoCommand(title), edits(std::move(saved)) {}

    FileEdits edits;
    QDateTime savedAt = QDateTime::currentDateTimeUtc();
};

struct SavedEdit {
    FileEdits edits;
    StampedProject read;
};

Result<StampedProject> readStamped(const QString& path, const Project* earlier = nullptr)
{
    TRY_LET(root, Project::rootOf(path));
    FileStamps stamps = FolderSurvey::of(root).files;
    TRY_LET(project, earlier ? earlier->reopen() : Project::open(root));
    return StampedProject{std::move(project), std::move(stamps)};
}

Result<StampedProject> saveStamped(const Project& project, FileStamps stamps, const FileEdits& edits)
{
    TRY(applyEdits(edits));
    for (const FileEdit& edit : edits) {
        restamp(stamps, edit.path());
    }
    return StampedProject{project.rereadAfter(edits), std::move(stamps)};
}

} // namespace

void ProjectDocument::open(const QString& path, const Done& done)
{
    enqueue([this, path, done] {
        runAsync(
            this, [path] { return readStamped(path); },
            [this, done](Result<StampedProject> read) {
                if (read) {
                    m_history.clear();
                    m_project = std::make_shared<const Project>(std::move(read->project));
                    m_stamps = read->stamps;
                    emit opened();
                    emit changed();
                }
                if (done) {
                    done(read ? Status() : fail(read.error()));
                }
                next();
            });
    });
}

void ProjectDocument::reload()
{
    enqueue([this] {
        const auto* last = static_cast<const EditCommand*>(m_history.command(m_history.index() - 1));
        const auto read = [project = m_project, undo = last ? reversed(last->edits) : FileEdits()] {
            const auto applies = [](const FileEdit& edit) { return edit.preview().has_value(); };
            return std::pair(readStamped(project->root, project.get()), std::ranges::all_of(undo, applies));
        };
        runAsync(this, read, [this](std::pair<Result<StampedProject>, bool> found) {
            auto& [project, canUndo] = found;
            if (project) {
                if (!canUndo) {
                    m_history.clear(); // its file was changed outside
                }
                emit reloaded();
                adopt(std::move(*project));
            } else {
                emit failed(project.error());
            }
            next();
        });
    });
}

void ProjectDocument::edit(const QString& title, const MakeEdits& make, const Done& done)
{
    enqueue([this, title, make, done] {
        const auto save = [project = m_project, stamps = m_stamps, make]() -> Result<SavedEdit> {
            const auto lock = lockEdits(project->root);
            TRY(lock);
            TRY_LET(edits, make(*project));
            TRY_LET(saved, saveStamped(*project, stamps, edits));
            return SavedEdit{edits, std::move(saved)};
        };
        runAsync(this, save, [this, title, done](Result<SavedEdit> saved) {
            if (saved && !saved->edits.isEmpty()) {
                if (!title.isEmpty()) {
                    m_history.push(new EditCommand(title, saved->edits));
                }
                emit edited();
                adopt(std::move(saved->read));
            }
            if (done) {
                done(saved ? Status() : fail(saved.error()));
            } else if (!saved) {
                emit failed(saved.error());
            }
            next();
        });
    });
}

void ProjectDocument::undo()
{
    enqueue([this] { moveInHistory(Direction::Undo); });
}

void ProjectDocument::redo()
{
    enqueue([this] { moveInHistory(Direction::Redo); });
}

void ProjectDocument::undoAll(int kept)
{
    afterEdits([this, kept] {
        for (int steps = m_history.index(); steps > kept; --steps) {
            undo();
        }
    });
}

void ProjectDocument::countPushedEdits(const std::function<void(int)>& counted)
{
    enqueue([this, counted] {
        QList<QDateTime> times;
        for (int index = 0; index < m_history.index(); ++index) {
            times.append(static_cast<const EditCommand*>(m_history.command(index))->savedAt);
        }
        const auto count = [root = m_project->root, times]() -> Result<int> {
            TRY_LET(history, History::open(root));
            TRY_LET(pushedAt, times.isEmpty() ? QDateTime() : history.lastChangeAfter(times.first()));
            return int(std::ranges::count_if(
                times, [&](const QDateTime& time) { return pushedAt.isValid() && time <= pushedAt; }));
        };
        runAsync(this, count, [this, counted, all = int(times.size())](const Result<int>& pushed) {
            counted(pushed.value_or(all));
            next();
        });
    });
}

void ProjectDocument::afterEdits(const std::function<void()>& act)
{
    enqueue([this, act] {
        act();
        next();
    });
}

void ProjectDocument::moveInHistory(Direction direction)
{
    const bool back = direction == Direction::Undo;
    const auto* command =
        static_cast<const EditCommand*>(m_history.command(m_history.index() - (back ? 1 : 0)));
    if (!command) {
        return next();
    }
    const auto save = [project = m_project, stamps = m_stamps,
                       edits = back ? reversed(command->edits) : command->edits]() -> Result<StampedProject> {
        const auto lock = lockEdits(project->root);
        TRY(lock);
        return saveStamped(*project, stamps, edits);
    };
    runAsync(this, save, [this, back](Result<StampedProject> project) {
        if (project) {
            back ? m_history.undo() : m_history.redo();
            emit edited();
            adopt(std::move(*project));
        } else {
            emit failed({project.error().message,
                         back ? "That edit cannot be undone." : "That edit cannot be redone.",
                         project.error().place});
        }
        next();
    });
}

void ProjectDocument::adopt(StampedProject read)
{
    m_project = std::make_shared<const Project>(std::move(read.project));
    m_stamps = read.stamps;
    emit changed();
}

void ProjectDocument::enqueue(std::function<void()> job)
{
    m_queue.append(std::move(job));
    if (!m_busy) {
        next();
    }
}

void ProjectDocument::next()
{
    m_busy = !m_queue.isEmpty();
    if (m_busy) {
        m_queue.takeFirst()();
    }
}

} // namespace snowdesk::ui
