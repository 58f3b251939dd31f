#include "core/connector/java/BuildRun.h"

#include "core/account/SecretSources.h"

#include <QRegularExpression>

namespace snowdesk {

BuildRun::BuildRun(const QString& root, const QStringList& command, QObject* parent) : QProcess(parent)
{
    const QString& program = command.first();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys()) {
        if (isSnowflakeSecretVariable(name, environment.value(name))) {
            environment.remove(name);
        }
    }
    setProcessEnvironment(environment);
    setWorkingDirectory(root);
    setProcessChannelMode(MergedChannels);
    setStandardInputFile(nullDevice());
    start(program.startsWith("./") ? root + program.sliced(1) : program, command.sliced(1));
}

QStringList BuildRun::takeLines()
{
    static const QRegularExpression control(R"(\x1B\[[0-9;?]*[A-Za-z]|[\r\n])");
    QStringList lines;
    while (canReadLine() || (state() == NotRunning && bytesAvailable() > 0)) {
        lines.append(QString::fromUtf8(readLine()).remove(control));
    }
    return lines;
}

Status BuildRun::outcome() const
{
    if (error() == FailedToStart) {
        return fail(program() + " could not be started.",
                    "Install it, or add a Gradle wrapper to the project.");
    }
    if (exitStatus() != NormalExit) {
        return fail("The build was stopped.");
    }
    return exitCode() == 0 ? Status() : fail(QString("The build failed with exit code %1.").arg(exitCode()));
}

} // namespace snowdesk
