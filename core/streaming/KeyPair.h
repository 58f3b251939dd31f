#pragma once

#include "core/account/Profile.h"

namespace snowdesk::streaming {

// "ACCOUNT.USER", in upper case and without the account's region.
QString jwtSubject(const Profile& profile);

// A short-lived JWT that proves the profile's identity. Reads the key afresh, so a rotated one is picked up.
Result<QByteArray> signJwt(const Profile& profile);

} // namespace snowdesk::streaming
