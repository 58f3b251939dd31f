#pragma once

#include "core/base/Result.h"

#include <QLockFile>

#include <memory>

namespace snowdesk {

// Keeps two pushes from one project apart, across processes. The lock of a process that died is taken over.
Result<std::unique_ptr<QLockFile>> lockPushes(const QString& projectRoot);

Error anotherPushUnderWay();

} // namespace snowdesk
