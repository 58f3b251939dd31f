#pragma once

#include "app/sandbox/engine/SetupScript.h"
#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// The schemas, procedures and views that a setup script leaves in `application`, with their grants. Its other
// statements are taken as read. Refuses a script with an error, at that error's place.
QList<Object> runSetup(const SetupScript& script, const QString& application);

} // namespace snowdesk::sandbox
