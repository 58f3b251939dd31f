#include "core/workspace/ConnectorPlanning.h"

#include "core/connector/DeployPlan.h"

namespace snowdesk {

Result<Plan> planConnector(const Project& project, Connection& connection, const std::stop_token& stop)
{
    if (!project.app) {
        return Plan();
    }
    const NativeApp& app = *project.app;
    Plan plan{.diagnostics = deployProblems(app)};
    if (!firstError(plan.diagnostics)) {
        return plan;
    }
    TRY_LET(live, LiveApp::read(connection, *app.definition.target, app.bundle, stop));
    if (auto deploy = planDeploy(app, live)) {
        plan.append(std::move(*deploy));
    } else {
        plan.diagnostics.append(Diagnostic::from("cannot-deploy", deploy.error()));
    }
    return plan;
}

} // namespace snowdesk
