#pragma once

#include "core/plan/Plan.h"
#include "core/workspace/Project.h"

namespace snowdesk {

// The steps that deploy the project's Native App, if it has one.
Result<Plan> planConnector(const Project& project, Connection& connection, const std::stop_token& stop);

// The mistakes in what could be read of it.
Diagnostics checkConnector(const Project& project);

} // namespace snowdesk
