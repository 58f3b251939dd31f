#pragma once

#include "core/plan/Plan.h"
#include "core/workspace/Project.h"

namespace snowdesk {

// Which of the project's environments a connection leads to, and how carefully to treat it.
struct Destination {
    QString name; // the environment's, or else the connection's
    bool namesEnvironment = false;
    bool production = false;
    bool presumed = false; // to be production, because the file that would say cannot be read
    bool readOnly = false;

    static Destination of(const Project& project, const Profile& profile);

    // Whether the user has to type `name` before this plan runs.
    bool asksForName(const Plan& plan) const
    {
        return production && plan.count(Risk::Safe) < plan.steps.size();
    }
};

// The connection of the environment that a user names. `given` is one that they named as well, if any.
Result<QString> connectionOf(const Project& project, const QString& environmentName, const QString& given);

// In a project with environments, a connection that none of them names would escape every map and guard.
Status checkHasEnvironment(const Project& project, const Profile& profile);

} // namespace snowdesk
