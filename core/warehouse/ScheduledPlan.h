#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {

// Moves tasks and dynamic tables to their assigned warehouses. A started root task is suspended for the
// change and resumed afterwards, even when the change fails. An object with no assignment is left alone.
Plan planScheduled(const ProjectFile& project, const Environment& environment, const Catalog& live);

} // namespace snowdesk
