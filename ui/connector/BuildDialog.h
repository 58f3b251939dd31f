#pragma once

#include "ui/document/ProjectDocument.h"
#include "ui/widgets/Dialog.h"

class QProgressBar;

namespace snowdesk {
class BuildRun;
}

namespace snowdesk::ui {

class CodeView;

// Shows the project's build command in full, and runs it with its output only when the user says so.
class BuildDialog : public Dialog {
    Q_OBJECT

public:
    BuildDialog(ProjectDocument& project, QWidget* parent);

private:
    void start(const QString& root, const QStringList& command);
    void follow(BuildRun& run);
    void showRunning(bool running);

    CodeView* m_output;
    QProgressBar* m_progress;
    QPushButton* m_stop;
    ProjectDocument& m_project;
};

} // namespace snowdesk::ui
