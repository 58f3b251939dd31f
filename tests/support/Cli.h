#pragma once

#include <QStringList>

namespace snowdesk::test {

struct CliRun {
    int exit = -1;
    QByteArray out;
    QString err;
};

// Runs snowdesk-cli on a project, and waits for it.
CliRun cli(const QString& project, const QStringList& arguments);

} // namespace snowdesk::test
