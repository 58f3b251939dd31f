#pragma once

#include "core/connector/deploy/LiveApp.h"
#include "core/plan/Plan.h"
#include "core/workspace/Project.h"

namespace snowdesk {

// Adds to `live` what planConnector needs and it lacks.
Status readForConnector(LiveApp& live, const Project& project, Connection& connection,
                        const std::stop_token& stop);

// The steps that deploy the project's Native App, if it has one, to the environment's application.
Plan planConnector(const Project& project, const Environment& environment, const LiveApp& live,
                   const Origin& origin);

} // namespace snowdesk
