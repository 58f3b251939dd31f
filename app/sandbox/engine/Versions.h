#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// A database of the given kind: "APPLICATION" or "APPLICATION PACKAGE".
const Object& requireDatabase(const Context& context, const Path& path, const QString& kind);

const Object& readPackage(Statement& statement);

// Reads "v [PATCH n]", and finds that patch of the package, or its latest.
const Object& readVersion(Statement& statement, const Object& package);
// The patch that the package's default release directive names.
const Object& releasedVersion(const Context& context, const Object& package);

} // namespace snowdesk::sandbox
