#pragma once

#include "core/connector/script/SetupScript.h"

namespace snowdesk {

// Changes to the statements of a setup script.
class ScriptEdits : public SourceEdits {
public:
    explicit ScriptEdits(const SetupScript& script) : m_script(script) {}

    // Adds statements, given without semicolons, after the one at `anchor`.
    void insertAfter(const Span& anchor, const QStringList& statements, int lineEnds = 2);
    // The exact reverse of insertAfter.
    void removeStatement(const Span& span, int lineEnds);
    // Keeps the semicolon.
    void rewrite(const Span& span, const QString& text);
    // Where only the handler and what it needs differ, the rest stays as it was written, comments included.
    void redefine(const ProcedureVersion& version, const sql::Procedure& wanted);

    // Adds a definition with its grants, after `replaced` and before anything is attached to that.
    Status addDefinition(const sql::Procedure& procedure, const ProcedureVersion& replaced);
    void addGrants(const ProcedureVersion& version, const QStringList& roles);
    // These take the grants that directly follow the definition with it.
    void removeDefinition(const ProcedureVersion& version);
    void moveDefinition(const ProcedureVersion& version, Moment to);

    // When an override of `replaced` has to run.
    Moment momentToOverride(const ProcedureVersion& replaced) const;

private:
    const SetupScript& m_script;
};

// The parts of a CREATE PROCEDURE statement. The body includes its quotes.
Span argumentsSpan(const SetupScript& script, const Span& statement);
Span bodySpan(const SetupScript& script, const Span& statement);

} // namespace snowdesk
