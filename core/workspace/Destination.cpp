#include "core/workspace/Destination.h"

#include "core/base/Files.h"

namespace snowdesk {

Destination Destination::of(const Project& project, const Profile& profile)
{
    const Environment* environment = project.settings.environmentFor(profile.name);
    const bool marked = profile.flag("production") || (environment && environment->production);
    const bool presumed = !marked && project.settingsError;
    return {environment ? environment->name : profile.name, environment != nullptr, marked || presumed,
            presumed, profile.flag("read_only")};
}

Result<QString> connectionOf(const Project& project, const QString& environmentName, const QString& given)
{
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    TRY_LET(environment, project.settings.environmentNamed(environmentName));
    if (!given.isEmpty() && given != environment.connection) {
        return fail(QString("The environment %1 uses the connection %2, not %3.")
                        .arg(environment.name, environment.connection, given),
                    "Leave out -c.");
    }
    return environment.connection;
}

Status checkHasEnvironment(const Project& project, const Profile& profile)
{
    // As after a merge that left a conflict in it.
    if (project.settingsError &&
        readText(project.settingsPath(), 256 * megabyte).value_or(QString()).contains("\"environments\"")) {
        Error error = *project.settingsError;
        error.hint += QString(error.hint.isEmpty() ? "" : " ") + "Until that is mended, the environment of " +
                      profile.name + " is unknown.";
        return fail(error);
    }
    const ProjectFile& settings = project.settings;
    const Environment* named = settings.environmentFor(profile.name);
    // Two connections in a file can differ in case alone, and lead to different accounts.
    if (settings.environments.isEmpty() ||
        (named && (named->connection == profile.name || profile.fromVariables()))) {
        return {};
    }
    QStringList names;
    for (const Environment& environment : settings.environments) {
        names.append(environment.name + " (connection " + environment.connection + ')');
    }
    return fail(
        "No environment uses the connection " + profile.name + '.' +
            (named ? " Letter case matters: " + named->name + " uses " + named->connection + '.' : ""),
        QString("Choose %1. Or give it one, on the Environments tab of Warehouses or with: snowdesk-cli "
                "environment define NAME %2")
            .arg(names.join(" or "), profile.name),
        {ProjectFile::fileName});
}

} // namespace snowdesk
