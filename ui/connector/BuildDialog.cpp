#include "ui/connector/BuildDialog.h"

#include "core/base/Async.h"
#include "core/connector/deploy/HeldFiles.h"
#include "core/connector/java/BuildRun.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/CodeView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FactList.h"

#include <QProgressBar>

namespace snowdesk::ui {

BuildDialog::BuildDialog(ProjectDocument& project, QWidget* parent)
    : Dialog("buildDialog", "Build the connector", "Run", parent),
      m_output(new CodeView("buildOutput", "Build output")),
      m_progress(named(new QProgressBar, "buildProgress", "Building")), m_stop(button("stopBuild", "Stop")),
      m_project(project)
{
    constexpr int mostOutputLines = 20000;
    const QString root = project.current()->root;
    const QStringList command = project.current()->app->build.command;
    auto* facts = new FactList("buildFacts");
    facts->setFacts({{"Command", command.join(' ')}, {"In", root}});
    m_output->setMaximumBlockCount(mostOutputLines);
    m_output->setLineWrapMode(QPlainTextEdit::WidgetWidth); // a compiler puts the cause after a long path
    m_output->setMinimumSize(760, 280);
    m_progress->setTextVisible(false);
    addNote("This runs the project's own build scripts on this machine. Closing this stops them.");
    addWidget(facts);
    addWidget(m_output);
    addWidget(m_progress);
    addButton(m_stop);
    cancelButton()->setText("Close");
    acceptButton()->setDefault(false);
    acceptButton()->setFocus();
    showRunning(false);
    ask([this, root, command, app = project.current()->app] {
        // If that fails, the next plan at worst asks before it overwrites.
        runAsync(
            this, [app] { return noteHeldBeforeBuild(*app); },
            [=, this](const Status&) { start(root, command); });
    });
}

void BuildDialog::start(const QString& root, const QStringList& command)
{
    m_output->clear();
    banner()->hide();
    showRunning(true);
    m_stop->setFocus();

    // It outlives the dialog, so that closing never waits for it to end.
    auto* run = new BuildRun(root, command, parent());
    connect(m_stop, &QPushButton::clicked, run, &QProcess::terminate);
    connect(this, &QDialog::rejected, run, &QProcess::terminate);
    connect(run, &QProcess::finished, &m_project, &ProjectDocument::reload);
    connect(run, &QProcess::finished, run, &QObject::deleteLater);
    const auto update = [this, run] { follow(*run); };
    connect(run, &QProcess::readyRead, this, update);
    connect(run, &QProcess::finished, this, update);
    connect(run, &QProcess::errorOccurred, this, update);
    update(); // a program that cannot start may have failed already
}

void BuildDialog::follow(BuildRun& run)
{
    for (const QString& line : run.takeLines()) {
        m_output->appendPlainText(line);
    }
    if (run.state() != QProcess::NotRunning) {
        return;
    }
    run.deleteLater();
    cancelButton()->setFocus();
    showRunning(false);
    acceptButton()->setEnabled(true);
    banner()->tellOutcome(run.outcome(), "The build succeeded. Push it from the Changes page.");
}

void BuildDialog::showRunning(bool running)
{
    m_progress->setRange(0, running ? 0 : 1);
    m_progress->setVisible(running);
    m_stop->setVisible(running);
}

} // namespace snowdesk::ui
