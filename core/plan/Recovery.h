#pragma once

#include "core/account/Connection.h"
#include "core/base/Diagnostic.h"

namespace snowdesk {

// Of the findings for what a recovery changed: a clean-up that it ran, and a step that it put back.
inline const QString cleanedUpCode = QStringLiteral("cleaned-up");
inline const QString putBackCode = QStringLiteral("put-back");

// Finishes the books of earlier pushes through this connection that were cut off: reads the objects whose
// outcome is unknown, and runs the clean-ups still owed, such as resuming a task, as the executor would. What
// the push left undone is in the next plan. Returns what it found, for the user, with what is owed in this
// account through other connections.
Result<Diagnostics> recoverPushes(const QString& projectRoot, Connection& connection,
                                  const std::stop_token& stop = {});

// The same findings, changing nothing.
Result<Diagnostics> unfinishedPushes(const QString& projectRoot, Connection& connection,
                                     const std::stop_token& stop = {});

// What to tell a user who has just asked a push or a recovery to stop. It asks only history.
QString stoppingNotice(const QString& projectRoot, const Connection& connection);

} // namespace snowdesk
