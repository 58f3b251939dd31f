#pragma once

#include "core/account/Profile.h"

namespace snowdesk::cli {

// Adds the secret that the profile lacks: from the keychain, or else typed at the terminal. One for channels
// comes from the keychain alone.
Result<Profile> withSecret(Profile profile);

} // namespace snowdesk::cli
