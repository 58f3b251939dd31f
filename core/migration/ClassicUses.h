#pragma once

#include "core/migration/Scanner.h"
#include "core/migration/TypedSource.h"

namespace snowdesk::migration {

ClassicMembers classicMembers(const QString& source);

// In the order of their lines. Their places have no file.
QList<Finding> classicUses(const QString& text, const MembersByClass& classes);

} // namespace snowdesk::migration
