#pragma once

#include "core/connector/deploy/LiveApp.h"
#include "core/plan/Plan.h"

namespace snowdesk {

// Everything that stands between the project and a deploy. Any error among them blocks it.
Diagnostics deployProblems(const NativeApp& app);

// Claim the stage for `origin`, upload what differs, validate, then create or upgrade the application.
// Nothing is ever dropped.
Result<Plan> planDeploy(const NativeApp& app, const LiveApp& live, const Origin& origin);

} // namespace snowdesk
