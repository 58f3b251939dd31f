#pragma once

#include "core/account/Connection.h"
#include "core/connector/NativeApp.h"
#include "core/connector/deploy/Review.h"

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
    sql::ObjectName stage;
    QString application;

    bool packageExists = false;
    std::optional<StagedFiles> staged; // nothing without a stage
    std::optional<InstalledApp> installed;

    // Read only for an application that was installed from a version.
    QMap<QString, int> lastPatches; // by version
    bool releaseChannels = false;

    Claim claim;
    Review review; // of all this, against the checkout

    // Where the receipt for what the application runs now would be.
    QString receiptPath() const;

    // Asks only for what `known` lacks. The app must have a target.
    static Result<LiveApp> read(Connection& connection, const NativeApp& app, const LiveApp& known,
                                const std::stop_token& stop);
};

} // namespace snowdesk
