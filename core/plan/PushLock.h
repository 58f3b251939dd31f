#pragma once

#include "core/base/Lock.h"

namespace snowdesk {

// Keeps two pushes from one project apart, across processes. The lock of a process that died is taken over.
Result<HeldLock> lockPushes(const QString& projectRoot);

Error anotherPushUnderWay();

} // namespace snowdesk
