#include "tests/support/Cli.h"

#include <QProcess>

namespace snowdesk::test {

CliRun cli(const QString& project, const QStringList& arguments)
{
    QProcess process;
    process.start(SNOWDESK_BIN_DIR "/snowdesk-cli", arguments + QStringList{"-p", project});
    const bool ended = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace snowdesk::test
