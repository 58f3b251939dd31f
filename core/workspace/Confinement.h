#pragma once

#include "core/plan/Plan.h"
#include "core/workspace/Project.h"

// What an environment may reach in an account. Names are the account's, in SQL form.
namespace snowdesk {

// Whether a production environment has that database or application, and `environment` is none and does not
// share it.
bool belongsToProduction(const Project& project, const Environment& environment, const QString& name);

// Whether a string that starts with that name is more likely meant for another environment than mere text.
bool isOfAnotherEnvironment(const Project& project, const Environment& environment, const QString& name);

// The project's Native App, aimed at the environment's package and application. Null when it has none.
Result<std::shared_ptr<const NativeApp>> appIn(const Project& project, const Environment& environment);

// The last guard before a write, whatever made the plan: each statement, and the live body of each load that
// it runs, must keep to the environment's databases and application.
Status checkStaysInside(const Project& project, const Plan& plan, Connection& connection,
                        const std::stop_token& stop);

} // namespace snowdesk
