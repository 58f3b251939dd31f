#pragma once

#include "core/connector/script/AppDefinition.h"

#include <QHash>
#include <QMap>

namespace snowdesk {

// The app as Snowflake will see it: each path inside the app, and the file on disk that fills it.
struct Bundle {
    QMap<QString, QString> files;
    QMap<QString, QString> copies; // a build's copies that originals have displaced, by the same paths
    Diagnostics deployNotes;       // artifacts that match nothing yet, or that displace one another

    // Why a file is in the app.
    struct Reason {
        bool matched = false; // by an artifact, and not only as an original that has no copy yet
        bool named = false;   // by an artifact of its own
        QString folder;       // the project's folder that was swept for it
    };
    QHash<QString, Reason> reasons; // by the same paths

    // Where a build copies the manifest's folder, the originals stand in for the copies. An edit then lands
    // in the file that is kept, and a stale copy is never read or uploaded.
    static Result<Bundle> resolve(const QString& root, const AppDefinition& definition);

    bool hasFolder(const QString& folder) const;
};

// The manifest of a project that does not name it, relative to `root`; empty when there is none.
QString findManifest(const QString& root);

} // namespace snowdesk
