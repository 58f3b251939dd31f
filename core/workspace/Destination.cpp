#include "core/workspace/Destination.h"

namespace snowdesk {

Destination Destination::of(const Project& project, const Profile& profile)
{
    const Environment* environment = project.settings.environmentFor(profile.name);
    const bool marked = profile.flag("production") || (environment && environment->production);
    const bool presumed = !marked && project.settingsError;
    return {environment ? environment->name : profile.name, environment != nullptr, marked || presumed,
            presumed, profile.flag("read_only")};
}

Status checkHasEnvironment(const Project& project, const Profile& profile)
{
    const ProjectFile& settings = project.settings;
    if (!profile.fromVariables() || settings.environments.isEmpty() ||
        settings.environmentFor(profile.name)) {
        return {};
    }
    QStringList names;
    for (const Environment& environment : settings.environments) {
        names.append(environment.connection);
    }
    return fail(
        QString("No environment uses the connection %1, which comes from variables.").arg(profile.name),
        "Say which it is with -c: " + names.join(", ") + '.', {ProjectFile::fileName});
}

} // namespace snowdesk
