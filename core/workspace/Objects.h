#pragma once

#include "core/account/Connection.h"
#include "core/warehouse/generation/GeneratedFiles.h"
#include "core/workspace/Project.h"

// The use cases of the Warehouses page. A catalog from here names its objects as the project does, whatever
// the environment calls their databases.
namespace snowdesk {

// The one whose connection this is, or else one that maps nothing.
Environment environmentOf(const Project& project, const QString& connectionName);

// Differs from a catalog's scope once the project asks for other databases than it was read from.
QString catalogScope(const Project& project, const Profile& profile);

// The catalog that was last read for this project with this connection. Needs no sign-in.
std::optional<Catalog> lastCatalog(const Project& project, const Profile& profile);

// Reads the project's databases from the account, and keeps the result for lastCatalog.
Result<Catalog> refreshCatalog(const Project& project, Connection& connection,
                               const std::stop_token& stop = {});

// Reads no more than a plan needs, which is seldom the columns.
Result<Catalog> catalogForPlan(const Project& project, Connection& connection, const std::stop_token& stop);

// The edit that saves what `change` makes of the settings, if they are then valid. `listed` are the objects
// that the user has before them.
using SettingsChange = std::function<Status(ProjectFile&)>;
Result<FileEdits> changeSettings(const Project& project, const SettingsChange& change,
                                 const QList<ObjectRow>& listed);

// Fails with the first few errors among `problems`, a line each.
Status allErrors(Diagnostics problems);

} // namespace snowdesk
