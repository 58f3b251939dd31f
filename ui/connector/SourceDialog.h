#pragma once

#include "ui/document/Drafts.h"
#include "ui/widgets/Dialog.h"

namespace snowdesk::ui {

class SqlEditor;

// An editor for one whole file of the project, such as a slot's Java class. Text that is typed and not saved
// stays in `drafts`, which must outlive the dialog.
class SourceDialog : public Dialog {
    Q_OBJECT

public:
    // Opens at the place's line. Its file may be relative to the project.
    SourceDialog(const Place& place, ProjectDocument& project, Drafts& drafts, QWidget* parent);

private:
    void load(const SourceFile& file, int line);
    void takeTyping();
    void save();

    ProjectDocument& m_project;
    Drafts& m_drafts;
    SourceFile m_file;
    QString m_draftKey;
    QString m_saved; // its text as the editor holds it
    SqlEditor* m_editor;
    QPushButton* m_discard;
};

} // namespace snowdesk::ui
