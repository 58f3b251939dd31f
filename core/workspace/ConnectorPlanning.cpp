#include "core/workspace/ConnectorPlanning.h"

#include "core/connector/deploy/DeployPlan.h"
#include "core/workspace/Confinement.h"
#include "core/workspace/Objects.h"

namespace snowdesk {

Status readForConnector(LiveApp& live, const Project& project, Connection& connection,
                        const std::stop_token& stop)
{
    const auto app = appIn(project, environmentOf(project, connection.profile().name)).value_or(nullptr);
    if (app && !hasErrors(deployProblems(*app))) {
        TRY_LET(read, LiveApp::read(connection, *app, live, stop));
        live = std::move(read);
    }
    return {};
}

Plan planConnector(const Project& project, const Environment& environment, const LiveApp& live,
                   const Origin& origin)
{
    Plan plan{.diagnostics = project.app ? deployProblems(*project.app) : Diagnostics()};
    if (!project.app || hasErrors(plan.diagnostics)) {
        return plan;
    }
    if (const auto app = appIn(project, environment); !app) {
        plan.diagnostics.append(Diagnostic::from("unmapped-application", app.error()));
    } else if (auto deploy = planDeploy(**app, live, origin)) {
        plan.append(std::move(*deploy));
    } else {
        plan.diagnostics.append(Diagnostic::from("cannot-deploy", deploy.error()));
    }
    return plan;
}

} // namespace snowdesk
