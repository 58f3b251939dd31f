#pragma once

#include "core/account/Connection.h"
#include "core/warehouse/GeneratedFiles.h"
#include "core/warehouse/ObjectList.h"
#include "core/workspace/Project.h"

// The use cases of the Warehouses page.
namespace snowdesk {

// The catalog that was last read for this project with this connection. Needs no sign-in.
std::optional<Catalog> lastCatalog(const Project& project, const Profile& profile);

// Reads the project's databases from the account, and keeps the result for lastCatalog.
Result<Catalog> refreshCatalog(const Project& project, Connection& connection,
                               const std::stop_token& stop = {});

// `warehouse` is as the user typed it; an empty one removes the objects' own assignment.
Result<FileEdits> assignWarehouse(const Project& project, const QStringList& objects,
                                  const QString& warehouse);

// Writes the load procedures, or only those of some tables, to `folder`: by default generated/ in the
// project.
Result<RegenerateReport> regenerate(const Project& project, const QString& folder = {},
                                    const std::optional<QStringList>& only = {});

} // namespace snowdesk
