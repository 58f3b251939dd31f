#include "ui/connector/BuildDialog.h"

#include "core/connector/BuildRun.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/CodeView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QPointer>

namespace snowdesk::ui {
namespace {

constexpr int mostOutputLines = 20000;

void watchBuild(BuildRun* run, Dialog* dialog, CodeView* output, ProjectDocument& project)
{
    QObject::connect(run, &QProcess::readyRead, output, [run, output] {
        while (run->canReadLine()) {
            output->appendPlainText(QString::fromUtf8(run->readLine()).chopped(1));
        }
    });
    const auto report = [run, dialog, output] {
        output->appendPlainText(QString::fromUtf8(run->readAll()));
        if (const Status outcome = run->outcome(); !outcome) {
            return dialog->finish(outcome);
        }
        dialog->banner()->tell(Tone::Success, "The build succeeded.");
        dialog->acceptButton()->setEnabled(true);
    };

    const auto onState = [run, &project, report, open = QPointer(dialog)] {
        if (run->state() == QProcess::NotRunning) {
            if (open) {
                report();
            }
            run->disconnect();
            run->deleteLater();
            project.reload();
        }
    };
    QObject::connect(run, &QProcess::finished, run, onState);
    QObject::connect(run, &QProcess::errorOccurred, run, onState);
    QObject::connect(dialog, &QDialog::rejected, run, &QProcess::terminate);
    onState(); // a program that cannot start has failed already
}

} // namespace

void offerBuild(QWidget* parent, ProjectDocument& project)
{
    const QString root = project.current()->root;
    const QStringList command = project.current()->app->build.command;
    auto* dialog = new Dialog("buildDialog", "Build the connector", "Run", parent);
    dialog->addWidget(paragraph("This runs the project's own build scripts on this machine.", Tone::Neutral));
    dialog->addField("buildCommand", "Command", paragraph(command.join(' ')))->setFont(font(Type::Code));
    dialog->addField("buildFolder", "In", paragraph(root));
    auto* output = new CodeView("buildOutput", "Build output");
    output->setMaximumBlockCount(mostOutputLines);
    output->setMinimumSize(760, 280);
    dialog->addWidget(output);
    dialog->findChild<QPushButton*>("buildDialogCancel")->setText("Close");
    dialog->acceptButton()->setDefault(false);
    dialog->acceptButton()->setAutoDefault(false);
    dialog->ask([=, &project] {
        output->clear();
        dialog->banner()->tell(Tone::Accent, "Building. Closing this stops the build.");
        watchBuild(new BuildRun(root, command, parent), dialog, output, project);
    });
}

} // namespace snowdesk::ui
