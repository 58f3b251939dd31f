#include "core/workspace/Destination.h"

namespace snowdesk {

Destination Destination::of(const Project& /*project*/, const Profile& profile)
{
    return {profile.name, false, profile.flag("production"), profile.flag("read_only")};
}

} // namespace snowdesk
