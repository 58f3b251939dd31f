#include "ui/connector/SourceDialog.h"

#include "core/base/Files.h"
#include "ui/connector/EditDialog.h"
#include "ui/connector/JavaHighlighter.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/SqlEditor.h"

#include <QDir>
#include <QTextBlock>

namespace snowdesk::ui {
namespace {

Result<SourceFile> readProjectFile(const QString& root, const QString& name)
{
    const QString path = QDir(root).filePath(name);
    TRY_LET(bytes, readFile(path, 4 * megabyte));
    if (!QFileInfo(path).canonicalFilePath().startsWith(root + '/')) {
        return fail("This leads outside the project.", {}, {path});
    }
    TRY_LET(text, decodeText(bytes, path));
    return SourceFile{path, bytes, text};
}

// A draft starts with this line, which tells later whether the file has changed under it.
QString draftHeading(const SourceFile& file)
{
    return QString::fromLatin1(sha256Hex(file.bytes)) + '\n';
}

} // namespace

SourceDialog::SourceDialog(const Place& place, ProjectDocument& project, Drafts& drafts, QWidget* parent)
    : Dialog("sourceDialog", "Edit " + place.file.section('/', -1), "Save", parent), m_project(project),
      m_drafts(drafts), m_editor(new SqlEditor("sourceEditor", "The file's text")),
      m_discard(button("discardSource", "Discard changes"))
{
    if (!place.file.endsWith(".sql", Qt::CaseInsensitive)) {
        delete m_editor->document()->findChild<QSyntaxHighlighter*>();
    }
    if (place.file.endsWith(".java")) {
        new JavaHighlighter(m_editor->document());
    }
    auto* path = new ElidedLabel(Type::Body, Tone::Neutral);
    path->setText(project.current()->relative({place.file}).file);
    m_editor->setReadOnly(false);
    m_editor->setMinimumSize(960, 400);
    addWidget(path);
    addWidget(m_editor);
    addButton(m_discard);
    cancelButton()->setText("Close");
    acceptButton()->setDefault(false);
    acceptButton()->setShortcut(QKeySequence::Save);
    acceptButton()->setEnabled(false);
    m_discard->setEnabled(false);
    m_editor->setFocus();

    connect(m_discard, &QPushButton::clicked, this, [this] {
        m_editor->setCode(m_saved);
        m_editor->setFocus();
        banner()->hide();
    });
    runAsync(
        this, [root = project.current()->root, name = place.file] { return readProjectFile(root, name); },
        [this, line = place.line](const Result<SourceFile>& file) {
            m_editor->setEnabled(file.has_value());
            file ? load(*file, line) : banner()->tell(file.error());
        });
    ask([this] { save(); });
}

void SourceDialog::load(const SourceFile& file, int line)
{
    m_file = file;
    // Version 0.2.0 kept drafts by the whole path, which a rename of the folder changes.
    m_draftKey = m_drafts.contains(file.path) ? file.path : m_project.current()->relative({file.path}).file;
    m_editor->setCode(file.text);
    m_saved = m_editor->code();
    if (const QString draft = m_drafts.value(m_draftKey); !draft.isEmpty()) {
        m_editor->setCode(draft.section('\n', 1));
        draft.startsWith(draftHeading(file))
            ? banner()->tell(Tone::Accent, "This is the text that you typed earlier. It is not saved yet.")
            : banner()->tell(
                  Tone::Warning,
                  "The file has changed since you typed this text. Saving replaces those changes.");
    }
    m_editor->setTextCursor(QTextCursor(
        m_editor->document()->findBlockByNumber(std::clamp(line, 1, m_editor->blockCount()) - 1)));
    m_editor->centerCursor();
    const bool drafted = m_drafts.contains(m_draftKey);
    acceptButton()->setEnabled(drafted);
    m_discard->setEnabled(drafted);
    connect(m_editor->document(), &QTextDocument::contentsChange, this, &SourceDialog::takeTyping);
}

void SourceDialog::takeTyping()
{
    const QString text = m_editor->code();
    const bool changed = text != m_saved;
    if (!changed) {
        m_drafts.remove(m_draftKey);
    } else if (text != m_drafts.value(m_draftKey).section('\n', 1)) { // colouring also counts as a change
        m_drafts.insert(m_draftKey, draftHeading(m_file) + text);
    }
    acceptButton()->setEnabled(changed);
    m_discard->setEnabled(changed);
}

void SourceDialog::save()
{
    const auto make = [file = m_file, text = m_editor->code()](const NativeApp&) {
        SourceEdits edits;
        edits.replaceAll(file, text);
        return edits.finish();
    };
    m_editor->setReadOnly(true);
    editApp(m_project, this, windowTitle(), make, [this](const Status& status) {
        m_editor->setReadOnly(false);
        if (status) {
            m_drafts.remove(m_draftKey);
        }
        finish(status);
    });
}

} // namespace snowdesk::ui
