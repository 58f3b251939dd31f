#pragma once

#include "core/workspace/Planning.h"

// A plan saved for review, to be pushed later, perhaps from another clone. Nothing in the file is ever run:
// the plan is made again, and goes ahead only if it comes out as the file says.
namespace snowdesk {

Status savePlan(const QString& path, const Plan& plan, const Project& project,
                const AccountSnapshot& snapshot);

Result<Plan> planAsSaved(const QString& path, const Project& project, Connection& connection,
                         const std::stop_token& stop);

} // namespace snowdesk
