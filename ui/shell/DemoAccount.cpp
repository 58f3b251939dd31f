#include "ui/shell/DemoAccount.h"

#include <QDir>

namespace snowdesk::ui {

DemoAccount::DemoAccount(const QString& program) : m_folder(QDir::temp().filePath("snowdesk-demo-XXXXXX"))
{
    m_process.setProgram(program);
    m_process.setArguments({"--dir", m_folder.path(), "--exit-with-stdin"});
    connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] {
        while (m_process.canReadLine()) {
            if (m_process.readLine().startsWith("ready")) {
                emit ready();
            }
        }
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit failed({"The demo's simulated account cannot start: " + m_process.errorString() + '.',
                         "Build or install Snowdesk again.", Place{m_process.program()}});
        }
    });
    connect(&m_process, &QProcess::finished, this, [this] {
        emit failed({"The demo's simulated account has stopped.",
                     QString::fromUtf8(m_process.readAllStandardError()).trimmed()});
    });
}

DemoAccount::~DemoAccount()
{
    // Its state is about to be deleted, so there is nothing to wait for it to save.
    m_process.disconnect(this);
    m_process.kill();
    m_process.waitForFinished();
}

void DemoAccount::start()
{
    m_process.start();
}

} // namespace snowdesk::ui
