#include "core/workspace/ConnectorPlanning.h"

#include "core/connector/deploy/DeployPlan.h"

namespace snowdesk {

Result<Plan> planConnector(const Project& project, Connection& connection, const std::stop_token& stop)
{
    // Read again, so that what is uploaded is what was checked, even after an edit in another program.
    const std::optional<NativeApp> current = project.app ? NativeApp::read(project.root) : std::nullopt;
    if (!current) {
        return Plan();
    }
    const NativeApp& app = *current;
    Plan plan{.diagnostics = deployProblems(app)};
    if (hasErrors(plan.diagnostics)) {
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

Diagnostics checkConnector(const Project& project)
{
    return project.app ? project.app->findingDiagnostics() : Diagnostics();
}

} // namespace snowdesk
