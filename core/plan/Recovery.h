#pragma once

#include "core/account/Connection.h"
#include "core/base/Diagnostic.h"

namespace snowdesk {

// Of the findings for what a recovery changed: a clean-up that it ran, and a step that it put back.
inline const QString cleanedUpCode = QStringLiteral("cleaned-up");
inline const QString putBackCode = QStringLiteral("put-back");

// Finishes the books of earlier pushes to this account that were cut off: reads the objects whose outcome
// is unknown, and runs the clean-ups still owed, such as resuming a task, as the executor would. What the
// push left undone is in the next plan. Returns what it found, for the user.
Result<Diagnostics> recoverPushes(const QString& projectRoot, Connection& connection);

// The same findings from history alone, changing nothing.
Result<Diagnostics> unfinishedPushes(const QString& projectRoot, const Identity& identity);

} // namespace snowdesk
