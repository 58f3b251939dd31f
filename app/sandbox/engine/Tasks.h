#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// Adds the columns of SHOW TASKS that describe the task's place in its graph.
bool completeTask(const Context& context, const Object& task, Properties& row);

} // namespace snowdesk::sandbox
