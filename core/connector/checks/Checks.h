#pragma once

#include "core/connector/NativeApp.h"

namespace snowdesk {

class ScriptEdits;

// Every mistake that can be seen without an account, worst first. Empty while part of the script is unread.
AppFindings checkApp(const NativeApp& app);

// The families of checks that make it up.
AppFindings checkOverrides(const NativeApp& app);
AppFindings checkStatements(const NativeApp& app);
AppFindings checkHandlers(const NativeApp& app);

// The roles that replacing the procedure has taken away.
QStringList lostRoles(const AppProcedure& procedure);

// A finding at a definition.
AppFinding findingAt(const SetupScript& script, const ProcedureVersion& version, Diagnostic diagnostic,
                     Fix fix = {});

Fix editingScript(const QString& title, const std::function<void(ScriptEdits&)>& change);

// A fix that puts `text` in place of `span`.
Fix rewriting(const QString& title, const Span& span, const QString& text);

} // namespace snowdesk
