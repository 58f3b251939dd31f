#pragma once

#include "core/base/Diagnostic.h"
#include "core/sql/Names.h"

namespace snowdesk {

// A rule that puts project files into the app.
struct Artifact {
    QString source;      // a path or glob, relative to the project
    QString destination; // empty keeps the source's own path; a closing slash makes it a folder
    QStringList ignore;
    int line = 0;
};

// Where an app is deployed. Stored names.
struct DeployTarget {
    sql::ObjectName stage; // its database is the application package
    QString application;   // empty when the project defines only a package
    QString distribution;
    std::optional<bool> releaseChannels; // of a new package; unset leaves it to the account
};

// What snowflake.yml says, in either of its two layouts.
struct AppDefinition {
    QString manifest; // relative to the project; empty when not stated
    QList<Artifact> artifacts;

    // An app can be browsed even when it cannot be deployed from here.
    Result<DeployTarget> target = fail("The project has no snowflake.yml that says where to deploy it.");
    Diagnostics deployNotes;

    // Holds nothing when snowflake.yml defines no Native App.
    static Result<std::optional<AppDefinition>> read(const QString& root);
};

} // namespace snowdesk
