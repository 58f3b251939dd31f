#pragma once

#include "core/account/Profile.h"

namespace snowdesk {

// Whether a statement is certain to change nothing in the account. What is not recognised counts as a write.
bool onlyReads(QStringView statement);

Error readOnlyRefusal(const Profile& profile);

} // namespace snowdesk
