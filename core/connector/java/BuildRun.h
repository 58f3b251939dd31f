#pragma once

#include "core/base/Result.h"

#include <QProcess>

namespace snowdesk {

// Starts a project's build, without a shell and with its errors mixed into its output. It runs the project's
// own scripts, so make one only when the user has asked. They do not get Snowflake's secret variables.
class BuildRun : public QProcess {
public:
    BuildRun(const QString& root, const QStringList& command, QObject* parent = nullptr);

    // The lines that have come since the last call, without terminal colours. The last needs no line end.
    QStringList takeLines();

    // Once it has ended.
    Status outcome() const;
};

} // namespace snowdesk
