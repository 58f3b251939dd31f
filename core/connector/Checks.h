#pragma once

#include "core/connector/NativeApp.h"

namespace snowdesk {

// Every mistake that can be seen without an account, worst first. Empty while part of the script is unread.
Findings checkApp(const NativeApp& app);

// The families of checks that make it up.
Findings checkOverrides(const NativeApp& app);
Findings checkStatements(const NativeApp& app);
Findings checkHandlers(const NativeApp& app);

// The roles that replacing the procedure has taken away.
QStringList lostRoles(const AppProcedure& procedure);

// A finding at a definition.
Finding findingAt(const SetupScript& script, const ProcedureVersion& version, Diagnostic diagnostic,
                  Fix fix = {});

// A fix that puts `text` in place of `span`.
Fix rewriting(const QString& title, const Span& span, const QString& text);

} // namespace snowdesk
