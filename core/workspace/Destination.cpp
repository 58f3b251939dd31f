#include "core/workspace/Destination.h"

namespace snowdesk {

Destination Destination::of(const Project& project, const Profile& profile)
{
    const Environment* environment = project.settings.environmentFor(profile.name);
    return {environment ? environment->name : profile.name, environment != nullptr,
            profile.flag("production") || (environment && environment->production),
            profile.flag("read_only")};
}

} // namespace snowdesk
