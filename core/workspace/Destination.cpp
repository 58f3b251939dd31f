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

} // namespace snowdesk
