#pragma once

#include "ui/document/ProjectDocument.h"
#include "ui/widgets/Dialog.h"

class QComboBox;

namespace snowdesk::ui {

class DiffView;
class StateView;

// Runs off the GUI thread, so it captures by value.
using AppEdit = std::function<Result<FileEdits>(const NativeApp&)>;

// Saves an edit as one step of undo. `done` is not called if `owner` has died.
void editApp(ProjectDocument& project, QObject* owner, const QString& title, const AppEdit& make,
             const ProjectDocument::Done& done);

// A fix applies to the app that its finding was made in, and is refused if those files have changed since.
AppEdit fixing(const std::shared_ptr<const NativeApp>& foundIn, const Fix& fix);

// A form above a live diff of the files that saving it would change.
class EditDialog : public Dialog {
    Q_OBJECT

public:
    EditDialog(const QString& name, const QString& title, ProjectDocument& project, QWidget* parent);

    // Call after adding the fields. `edit` gives the edit that they stand for now.
    void askForEdit(const std::function<AppEdit()>& edit);
    void refreshPreview();

    struct FileChange {
        QString name;
        QString before;
        QString after;
    };

private:
    void showPreview(const Result<QList<FileChange>>& changes);

    ProjectDocument& m_project;
    std::function<AppEdit()> m_edit;
    QList<FileChange> m_changes;
    QComboBox* m_files;
    DiffView* m_diff;
    StateView* m_preview;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
