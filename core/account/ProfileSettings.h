#pragma once

#include "core/account/Profile.h"

namespace snowdesk {

// A profile as it was written, made ready for use: each key under its one name, the environment's overrides
// applied, and blank settings left out.
Profile resolved(const Profile& written);

// With a leading ~/ as the home folder.
QString expandedPath(const QString& path);

} // namespace snowdesk
