#pragma once

#include "app/sandbox/engine/Account.h"
#include "app/sandbox/engine/Rows.h"

namespace snowdesk::sandbox {

// Runs one statement as a client sent it, and saves what it changed. Its query id is left in the session.
Result<Rows> runStatement(Account& account, Session& session, const QString& text);

// Puts a statement that never ran into the history.
void recordFailure(Account& account, Session& session, const QString& text, const Error& error);

} // namespace snowdesk::sandbox
