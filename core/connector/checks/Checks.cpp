#include "core/connector/checks/Checks.h"

#include "core/connector/script/Components.h"
#include "core/connector/script/ScriptEdits.h"

namespace snowdesk {

AppFindings checkApp(const NativeApp& app)
{
    if (hasErrors(app.script.diagnostics)) {
        return {};
    }
    AppFindings findings = checkOverrides(app) + checkStatements(app) + checkHandlers(app);
    for (const Diagnostic& diagnostic : checkComponents(app.script) + app.java.unread) {
        findings.append(AppFinding{diagnostic});
    }
    std::ranges::stable_sort(findings, {}, [](const AppFinding& finding) {
        return std::tuple(-int(finding.severity), finding.place.file.toStdU16String(), finding.place.line);
    });
    return findings;
}

AppFinding findingAt(const SetupScript& script, const ProcedureVersion& version, Diagnostic diagnostic,
                     Fix fix)
{
    diagnostic.place = script.placeOf(version);
    diagnostic.object = version.procedure.signature();
    return {std::move(diagnostic), std::move(fix)};
}

Fix editingScript(const QString& title, const std::function<void(ScriptEdits&)>& change)
{
    return {title, [change](const NativeApp& app) -> Result<FileEdits> {
                ScriptEdits edits(app.script);
                change(edits);
                return edits.finish();
            }};
}

Fix rewriting(const QString& title, const Span& span, const QString& text)
{
    return editingScript(title, [span, text](ScriptEdits& edits) { edits.rewrite(span, text); });
}

} // namespace snowdesk
