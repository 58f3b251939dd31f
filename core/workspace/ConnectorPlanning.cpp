#include "core/workspace/ConnectorPlanning.h"

#include "core/connector/deploy/DeployPlan.h"

namespace snowdesk {

Status readForConnector(LiveApp& live, const Project& project, Connection& connection,
                        const std::stop_token& stop)
{
    if (project.app && !hasErrors(deployProblems(*project.app))) {
        TRY_LET(read, LiveApp::read(connection, *project.app, live, stop));
        live = std::move(read);
    }
    return {};
}

Plan planConnector(const Project& project, const LiveApp& live, const Origin& origin)
{
    Plan plan{.diagnostics = project.app ? deployProblems(*project.app) : Diagnostics()};
    if (!project.app || hasErrors(plan.diagnostics)) {
        return plan;
    }
    if (auto deploy = planDeploy(*project.app, live, origin)) {
        plan.append(std::move(*deploy));
    } else {
        plan.diagnostics.append(Diagnostic::from("cannot-deploy", deploy.error()));
    }
    return plan;
}

} // namespace snowdesk
