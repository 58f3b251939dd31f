#pragma once

#include "core/base/Result.h"
#include "core/platform/Platform.h"

#include <memory>
#include <stop_token>

namespace snowdesk {

// Keeps other threads and processes out for as long as it lives. Its file is in the user's data directory.
using HeldLock = std::shared_ptr<platform::LockableFile>;

// Null if it has not come free within a minute, or on a stop request.
HeldLock waitForLock(const QString& name, const std::stop_token& stop = {});

// Hold it from reading a project's files until the edit is saved, or two edits could start from one text.
Result<HeldLock> lockEdits(const QString& projectRoot, const std::stop_token& stop = {});

} // namespace snowdesk
