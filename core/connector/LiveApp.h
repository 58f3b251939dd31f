#pragma once

#include "core/account/Connection.h"
#include "core/connector/NativeApp.h"

namespace snowdesk {

struct InstalledApp {
    QString package;
    QString version; // UNVERSIONED when installed from a stage
    QString upgradeState;
};

// What the account holds of an app.
struct LiveApp {
    bool packageExists = false;
    std::optional<QMap<QString, QString>> staged; // checksums by path; nothing without a stage
    QMap<QString, QString> stagedText;            // of the text files that differ from the project's
    std::optional<InstalledApp> installed;

    static Result<LiveApp> read(Connection& connection, const DeployTarget& target, const Bundle& bundle,
                                const std::stop_token& stop);
};

// A file's content for a diff, or nothing for a binary file.
std::optional<QString> diffableText(const QByteArray& bytes);

constexpr qint64 largestAppFile = qint64(1) << 30;

} // namespace snowdesk
