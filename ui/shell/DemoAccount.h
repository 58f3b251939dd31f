#pragma once

#include "core/base/Result.h"

#include <QProcess>
#include <QTemporaryDir>

namespace snowdesk::ui {

// Runs the sandbox in a temporary folder for as long as this object lives. To the rest of the program it
// is a connection like any other.
class DemoAccount : public QObject {
    Q_OBJECT

public:
    explicit DemoAccount(const QString& program);
    ~DemoAccount() override;

    void start();
    QString home() const { return m_folder.path(); }
    QString project() const { return m_folder.filePath("project"); }

signals:
    void ready();
    void failed(const snowdesk::Error& error);

private:
    QTemporaryDir m_folder;
    QProcess m_process;
};

} // namespace snowdesk::ui
