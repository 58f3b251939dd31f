#pragma once

#include "app/cli/Invocation.h"
#include "core/workspace/Objects.h"

namespace snowdesk::cli {

// A project's objects, in the environment that the call's connection chooses.
struct ProjectObjects {
    // When to ask the account: always, unless a catalog is cached, or only if the procedures depend on it.
    enum class Reading { Fresh, Cached, IfNeeded };

    Project project;
    Environment environment;
    Catalog catalog;
    QList<ObjectRow> rows;

    static Result<ProjectObjects> read(Invocation& call, Reading reading = Reading::Cached);

    // Fails when there are none.
    Result<QList<ObjectRow>> matching(const QString& glob) const;
    void print(const Invocation& call, const QList<ObjectRow>& shown) const;

    // Saves the change, and prints the objects whose settings it altered.
    Result<Exit> change(const Invocation& call, const SettingsChange& change) const;
};

// The project, unless its settings cannot be read.
Result<Project> readableProject(const Invocation& call);

// Returns the project as saved.
Result<Project> saveSettings(const Project& project, const SettingsChange& change,
                             const QList<ObjectRow>& listed = {});

} // namespace snowdesk::cli
