#include "tests/support/Cli.h"

#include <QProcess>
#include <QTest>
#include <QTextStream>

namespace snowdesk::test {

CliRun cli(const QString& project, const QStringList& arguments)
{
    QProcess process;
    process.start(SNOWDESK_BIN_DIR "/snowdesk-cli", arguments + QStringList{"-p", project});
    const bool ended = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    CliRun run{ended ? process.exitCode() : -1, process.readAllStandardOutput(),
               process.readAllStandardError()};
    // To a test that expects a failure, a crash or a sanitizer's report looks like one.
    if (run.exit < 0 || run.exit > 2) {
        QTextStream(stderr) << run.err;
        QTest::qFail(qPrintable("snowdesk-cli crashed or hung in " + arguments.join(' ')), __FILE__,
                     __LINE__);
    }
    return run;
}

} // namespace snowdesk::test
