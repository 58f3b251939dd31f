#pragma once

#include "core/account/Connection.h"
#include "core/connector/NativeApp.h"
#include "core/connector/deploy/StagedContents.h"

namespace snowdesk {

struct InstalledApp {
    QString name;
    QString package;
    QString version; // UNVERSIONED when installed from a stage
    int patch = 0;
    QString upgradeState;

    bool fromStage() const { return version == u"UNVERSIONED"; }
};

Result<QList<InstalledApp>> listInstalledApps(Connection& connection, const std::stop_token& stop);

// What the account holds of an app.
struct LiveApp {
    bool packageExists = false;
    std::optional<StagedFiles> staged; // nothing without a stage
    QMap<QString, QString> stagedText; // of the text files that differ from the project's
    std::optional<InstalledApp> installed;

    // Read only for an application that was installed from a version.
    QMap<QString, int> lastPatches; // by version
    bool releaseChannels = false;

    static Result<LiveApp> read(Connection& connection, const DeployTarget& target, const Bundle& bundle,
                                const std::stop_token& stop);
};

} // namespace snowdesk
