#pragma once

#include "app/cli/Invocation.h"
#include "core/workspace/Listing.h"

namespace snowdesk::cli {

// When to ask the account: always, unless a catalog is cached, or only if the procedures depend on it.
enum class Reading { Fresh, Cached, IfNeeded };

// The project's objects, in the environment that the call's connection chooses.
Result<Listing> readListing(Invocation& call, Reading reading = Reading::Cached);

void printObjects(const Invocation& call, const Listing& listing, const QList<ObjectRow>& shown);

// Saves the change, and prints the objects whose settings it altered.
Result<Exit> changeObjects(const Invocation& call, const Listing& listing, const SettingsChange& change);

// The project, unless its settings cannot be read.
Result<Project> readableProject(const Invocation& call);

// Returns the project as saved.
Result<Project> saveSettings(const Project& project, const SettingsChange& change,
                             const QList<ObjectRow>& listed = {});

} // namespace snowdesk::cli
