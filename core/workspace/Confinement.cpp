#include "core/workspace/Confinement.h"

#include "core/base/Parallel.h"
#include "core/project/TypedNames.h"
#include "core/project/WrittenNames.h"
#include "core/warehouse/generation/LiveProcedures.h"
#include "core/workspace/Objects.h"

namespace snowdesk {
namespace {

struct AppNames {
    QString package;
    QString application;

    bool contains(const QString& name) const { return name == package || name == application; }
};

AppNames appNamesOf(const Project& project, const Environment& environment)
{
    AppNames names{environment.package, environment.application};
    if (project.app && project.app->definition.target) {
        const DeployTarget& target = *project.app->definition.target;
        if (names.package.isEmpty()) {
            names.package = sql::quoteName(target.stage.database);
        }
        if (names.application.isEmpty() && !target.application.isEmpty()) {
            names.application = sql::quoteName(target.application);
        }
    }
    return names;
}

// What snowflake.yml names counts as production's, unless production is known to have another.
bool mayUseApp(const Project& project, const Environment& environment, const QString& name)
{
    const bool productionIsKnown =
        std::ranges::any_of(project.settings.environments, &Environment::production);
    return !belongsToProduction(project, environment, name) &&
           (productionIsKnown || environment.admits(name));
}

bool mayReach(const Project& project, const Environment& environment, const QString& name)
{
    return appNamesOf(project, environment).contains(name)
               ? mayUseApp(project, environment, name)
               : environment.admits(name) && !belongsToProduction(project, environment, name);
}

// A load runs as it was last pushed, which may have been before its names were mapped.
Result<WrittenNames> namesIn(const Step& step, Connection& connection, const std::stop_token& stop)
{
    if (!step.runsLoad) {
        return WrittenNames{mapDatabases(step.sql, {}).names.databases};
    }
    TRY_LET(live, procedureProbe(step.object).read(connection, stop));
    return mapDatabases(QString(step.sql + ";\n" + live.value_or(QString())), {}).names;
}

Error outsideRefusal(const Environment& environment, const Step& step, const QString& name)
{
    const QString advice =
        step.runsLoad && environment.databases.contains(name)
            ? "Push the load, so that it has the environment's names."
            : "Use the environment that it belongs to, or declare it shared in " + environment.name + '.';
    return {QString("Nothing was sent, because %1 reaches %2, which is outside the environment %3.")
                .arg(step.object, name, environment.name),
            advice,
            {ProjectFile::fileName}};
}

} // namespace

bool belongsToProduction(const Project& project, const Environment& environment, const QString& name)
{
    if (environment.production || environment.shared.contains(name)) {
        return false;
    }
    return std::ranges::any_of(project.settings.environments, [&](const Environment& other) {
        const QStringList databases = other.isConfined()
                                          ? other.databases.values()
                                          : project.settings.ownDatabases() + environment.databases.keys();
        return other.production && (databases.contains(name) || appNamesOf(project, other).contains(name));
    });
}

bool isOfAnotherEnvironment(const Project& project, const Environment& environment, const QString& name)
{
    return !environment.admits(name) &&
           std::ranges::any_of(project.settings.environments, [&](const Environment& any) {
               return any.databases.contains(name) || any.databases.values().contains(name) ||
                      appNamesOf(project, any).contains(name);
           });
}

Result<std::shared_ptr<const NativeApp>> appIn(const Project& project, const Environment& environment)
{
    if (!project.app || !project.app->definition.target || environment.name.isEmpty()) {
        return project.app;
    }
    const AppNames names = appNamesOf(project, environment);
    for (const auto& [kind, name] :
         {std::pair("package", names.package), std::pair("application", names.application)}) {
        if (!name.isEmpty() && !mayUseApp(project, environment, name)) {
            return fail(QString("The environment %1 has no %2 of its own, and %3 may be production's.")
                            .arg(environment.name, kind, name),
                        "Give it a package and an application, on the Environments tab or with environment "
                        "define. If it has an account of its own, declare both shared.",
                        {ProjectFile::fileName});
        }
    }
    auto app = std::make_shared<NativeApp>(*project.app);
    app->definition.target->stage.database = storedName(names.package);
    app->definition.target->application = storedName(names.application);
    return std::shared_ptr<const NativeApp>(std::move(app));
}

Status checkStaysInside(const Project& project, const Plan& plan, Connection& connection,
                        const std::stop_token& stop)
{
    const Environment environment = environmentOf(project, connection.profile().name);
    if (!environment.isConfined()) {
        return {};
    }
    TRY_LET(named, mapParallel(plan.steps, connection.width(), [&](const PlannedStep& step) {
                return namesIn(step.withText(), connection, stop);
            }));
    QSet<QString> inside;
    for (qsizetype index = 0; index < named.size(); ++index) {
        QStringList names = named[index].mentioned;
        names.removeIf(
            [&](const QString& name) { return !isOfAnotherEnvironment(project, environment, name); });
        for (const QString& name : named[index].databases + names) {
            if (!inside.contains(name) && !mayReach(project, environment, name)) {
                return fail(outsideRefusal(environment, plan.steps[index].withText(), name));
            }
            inside.insert(name);
        }
    }
    return {};
}

} // namespace snowdesk
