#include "ui/connector/EditDialog.h"

#include "core/base/Files.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DiffView.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"

#include <QComboBox>
#include <QPointer>

namespace snowdesk::ui {
namespace {

Result<FileEdits> editsFor(const Project& project, const AppEdit& make)
{
    TRY_LET(app, project.requireApp());
    Result<FileEdits> edits = make(*app);
    if (!edits) {
        edits.error().place = project.relative(edits.error().place);
    }
    return edits;
}

Result<QList<EditDialog::FileChange>> previewEdit(const Project& project, const AppEdit& make)
{
    TRY_LET(edits, editsFor(project, make));
    QList<EditDialog::FileChange> changes;
    for (const FileEdit& edit : edits) {
        TRY_LET(after, edit.preview());
        const Result<QString> before = readText(edit.path(), 16 * megabyte);
        const QString fate = after ? (before ? "" : "  (new)") : "  (removed)";
        changes.append({project.relative({edit.path()}).file + fate, before.value_or(QString()),
                        diffableText(after.value_or(QByteArray())).value_or(QString())});
    }
    return changes;
}

} // namespace

void editApp(ProjectDocument& project, QObject* owner, const QString& title, const AppEdit& make,
             const ProjectDocument::Done& done)
{
    project.edit(
        title, [make](const Project& current) { return editsFor(current, make); },
        [alive = QPointer(owner), done](const Status& status) {
            if (alive) {
                done(status);
            }
        });
}

AppEdit fixing(const std::shared_ptr<const NativeApp>& foundIn, const Fix& fix)
{
    return [foundIn, fix](const NativeApp&) { return fix.make(*foundIn); };
}

EditDialog::EditDialog(const QString& name, const QString& title, ProjectDocument& project, QWidget* parent)
    : Dialog(name, title, "Save", parent), m_project(project),
      m_files(named(new QComboBox, "previewFiles", "Changed files")), m_diff(new DiffView("previewDiff")),
      m_preview(new StateView("previewState", panel(column({m_files, {m_diff, 1}}))))
{
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_preview->setMinimumSize(820, 280);
    connect(m_files, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_diff->compare(m_changes.value(index).before, m_changes.value(index).after);
    });
}

void EditDialog::askForEdit(const std::function<AppEdit()>& edit)
{
    m_edit = edit;
    addWidget(m_preview);
    refreshPreview();
    ask([this] {
        editApp(m_project, this, windowTitle(), m_edit(), [this](const Status& status) { finish(status); });
    });
}

void EditDialog::refreshPreview()
{
    acceptButton()->setEnabled(false);
    m_job.start([project = m_project.current(),
                 make = m_edit()](const std::stop_token&) { return previewEdit(*project, make); },
                [this](const Result<QList<FileChange>>& changes) { showPreview(changes); });
}

void EditDialog::showPreview(const Result<QList<FileChange>>& changes)
{
    const QString chosen = m_files->currentText();
    m_changes = changes.value_or(QList<FileChange>());
    m_files->clear();
    for (const FileChange& change : std::as_const(m_changes)) {
        m_files->addItem(change.name);
    }
    m_files->setCurrentIndex(std::max(0, m_files->findText(chosen)));
    acceptButton()->setEnabled(!m_changes.isEmpty());
    if (!changes) {
        m_preview->showFailed("This cannot be saved", changes.error());
    } else if (m_changes.isEmpty()) {
        m_preview->showEmpty("file-diff", "Nothing to save yet", "The files that would change show here.");
    } else {
        m_preview->showContent();
    }
}

} // namespace snowdesk::ui
