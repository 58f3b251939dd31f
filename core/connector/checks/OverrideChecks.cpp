#include "core/connector/Override.h"
#include "core/connector/checks/BodyChecks.h"
#include "core/connector/checks/Checks.h"
#include "core/connector/script/ScriptEdits.h"
#include "core/sql/Names.h"

#include <QRegularExpression>

// Mistakes in how a definition of the project's relates to the one that it replaces.
namespace snowdesk {
namespace {

// The SDK's types and defaults, under the names that the body already uses.
QString rightArguments(const sql::Procedure& own, const sql::Procedure& wanted)
{
    QStringList arguments;
    for (qsizetype index = 0; index < wanted.arguments.size(); ++index) {
        const sql::Argument& argument = wanted.arguments[index];
        arguments.append(own.arguments.value(index, argument).name + ' ' + argument.type +
                         (argument.defaultValue.isEmpty() ? "" : " DEFAULT " + argument.defaultValue));
    }
    return '(' + arguments.join(", ") + ')';
}

class OverrideChecker {
public:
    explicit OverrideChecker(const NativeApp& app) : m_app(app), m_script(app.script) {}

    AppFindings check()
    {
        for (const AppProcedure& procedure : m_script.procedures) {
            if (procedure.byDefault().origin != Author::Project) {
                m_sdkByName.insert(procedure.inEffect().procedure.name, &procedure.byDefault().procedure);
            }
        }
        for (const SdkProcedure& hook : m_script.catalog->undefinedHooks) {
            if (m_script.usesSdk()) {
                m_sdkByName.insert(hook.procedure.name, &hook.procedure);
                checkDefined(hook.procedure.signature());
            }
        }
        for (const AppProcedure& procedure : m_script.procedures) {
            checkShadows(procedure);
            if (procedure.inEffect().origin == Author::Project) {
                checkSignature(procedure);
                checkGrants(procedure);
                checkHook(procedure);
                checkBodyText(procedure);
            }
        }
        for (const ProcedureVersion& version : m_script.ignored) {
            if (version.origin == Author::Project && m_sdkByName.contains(version.procedure.name)) {
                reportNoReplace(version,
                                "The SDK has already made this procedure, so IF NOT EXISTS skips it.");
            }
        }
        return m_found;
    }

private:
    void report(const ProcedureVersion& version, const Diagnostic& diagnostic, const Fix& fix = {})
    {
        m_found.append(findingAt(m_script, version, diagnostic, fix));
    }

    void reportNoReplace(const ProcedureVersion& version, const QString& message)
    {
        const Span opening{version.span.file, version.span.begin,
                           argumentsSpan(m_script, version.span).begin};
        report(version, {"shadowed-override", Severity::Error, message, "Write CREATE OR REPLACE."},
               rewriting("Use OR REPLACE", opening,
                         QString("CREATE OR REPLACE %1PROCEDURE %2")
                             .arg(version.procedure.secure ? "SECURE " : "",
                                  sql::quoteName(version.procedure.name))));
    }

    void checkShadows(const AppProcedure& procedure)
    {
        const ProcedureVersion& winner = procedure.inEffect();
        const ProcedureVersion& original = procedure.byDefault();
        const bool sdkWins = winner.origin != Author::Project;
        if (!sdkWins && procedure.overridden() && winner.procedure.onExisting == sql::OnExisting::Fail) {
            reportNoReplace(winner, "This procedure already exists here, so the install fails.");
        }
        for (const ProcedureVersion& version : procedure.versions) {
            if (version.origin != Author::Project || &version == &winner || &version == &original) {
                continue;
            }
            if (sdkWins) {
                const Moment moment = ScriptEdits(m_script).momentToOverride(winner);
                report(version,
                       {"shadowed-override", Severity::Error,
                        "This override runs before the SDK's " + winner.span.file.section('/', -1) +
                            ", which replaces it.",
                        "Move it after the SDK's includes."},
                       editingScript("Move it after the includes", [version, moment](ScriptEdits& edits) {
                           edits.moveDefinition(version, moment);
                       }));
            } else {
                report(version,
                       {"shadowed-override", Severity::Error,
                        "This override has no effect: " + Place{winner.span.file, winner.line}.text() +
                            " replaces it.",
                        "Keep one of the two."},
                       editingScript("Remove this one",
                                     [version](ScriptEdits& edits) { edits.removeDefinition(version); }));
            }
        }
    }

    void checkSignature(const AppProcedure& procedure)
    {
        const ProcedureVersion& version = procedure.inEffect();
        const sql::Procedure& own = version.procedure;
        const sql::Procedure* wanted =
            procedure.overridden() ? &procedure.byDefault().procedure : m_sdkByName.value(own.name);
        if (!wanted) {
            if (own.name.size() == 1 && m_sdkByName.contains({"PUBLIC", own.name.first()})) {
                report(version,
                       {"signature-mismatch", Severity::Warning,
                        "This has no schema, so it is not checked as an override of the SDK's procedure.",
                        "Write PUBLIC." + sql::quoteName(own.name) + '.'});
            }
            return;
        }
        const Fix fix = own.arguments.size() > wanted->arguments.size()
                            ? Fix()
                            : rewriting("Restore the arguments", argumentsSpan(m_script, version.span),
                                        rightArguments(own, *wanted));
        const auto keepsDefault = [](const sql::Argument& mine, const sql::Argument& theirs) {
            return !mine.defaultValue.isEmpty() || theirs.defaultValue.isEmpty();
        };
        if (wanted->signature() != procedure.signature) {
            report(version,
                   {"signature-mismatch", Severity::Error,
                    "This adds an overload, and the SDK goes on calling " + wanted->signature() + '.',
                    "Give it the same argument types."},
                   fix);
        } else if (!std::ranges::equal(own.arguments, wanted->arguments, keepsDefault)) {
            report(version,
                   {"signature-mismatch", Severity::Error,
                    "This override drops a DEFAULT, so calls that leave the argument out fail.",
                    "Declare " + rightArguments(own, *wanted) + '.'},
                   fix);
        } else if (sql::canonicalType(own.returns) != sql::canonicalType(wanted->returns)) {
            const bool responseFits =
                wanted->returns != u"VARIANT" || sql::canonicalType(own.returns) == u"OBJECT";
            report(version,
                   {"signature-mismatch", responseFits ? Severity::Warning : Severity::Error,
                    QString("This returns %1 where callers expect %2.").arg(own.returns, wanted->returns),
                    "Write RETURNS " + wanted->returns + '.'});
        }
    }

    void checkGrants(const AppProcedure& procedure)
    {
        const ProcedureVersion& version = procedure.inEffect();
        if (const QStringList roles = lostRoles(procedure); !roles.isEmpty()) {
            report(version,
                   {"lost-grant", Severity::Error,
                    "Replacing this procedure takes it away from " + roles.join(" and ") + '.',
                    "Repeat the GRANT after it."},
                   editingScript("Repeat the grant",
                                 [version, roles](ScriptEdits& edits) { edits.addGrants(version, roles); }));
        }
    }

    void checkHook(const AppProcedure& procedure)
    {
        const SdkSlot* slot = m_sdkByName.contains(procedure.inEffect().procedure.name)
                                  ? m_script.catalog->slotOf(procedure.signature)
                                  : nullptr;
        if (!slot) {
            return;
        }
        const ProcedureVersion& version = procedure.inEffect();
        if (const auto dead = m_app.deadHooks.find(procedure.signature); dead != m_app.deadHooks.end()) {
            report(version,
                   {"dead-hook", dead->certain ? Severity::Error : Severity::Warning, dead->reason,
                    "Move its logic there, or empty the slot."},
                   {"Remove the override", [signature = procedure.signature](const NativeApp& app) {
                        return resetOverride(app, signature);
                    }});
        } else if (!slot->caveat.isEmpty()) {
            report(version, {"signature-mismatch", Severity::Warning, slot->caveat,
                             "Fill the builder's " + slot->method + " instead."});
        }
        if (!version.grants.isEmpty()) {
            report(version,
                   {"exposed-hook", Severity::Warning,
                    version.roles().join(" and ") + " can call this hook directly, around the SDK's checks.",
                    "A hook needs no grant."});
        }
    }

    void checkBodyText(const AppProcedure& procedure)
    {
        static const QRegularExpression key("'(response_code|message)'",
                                            QRegularExpression::CaseInsensitiveOption);
        const ProcedureVersion& version = procedure.inEffect();
        if (version.procedure.language != u"SQL" || !version.procedure.body) {
            return;
        }
        const QString sdkSignature = m_script.usesSdk() ? procedure.signature : QString();
        const Diagnostics found =
            checkSqlBody(*m_script.catalog, sdkSignature, *version.procedure.body, m_script.placeOf(version));
        if (found.isEmpty()) {
            return;
        }
        const Span body = bodySpan(m_script, version.span);
        const int headerLines = int(m_script.textOf({body.file, version.span.begin, body.begin}).count('\n'));
        const QString written = m_script.textOf(body).toString();
        QString lowered = written;
        for (const QRegularExpressionMatch& match : key.globalMatch(written)) {
            lowered.replace(match.capturedStart(), match.capturedLength(), match.captured().toLower());
        }
        const Fix lowering =
            lowered == written ? Fix() : rewriting("Write the keys in lower case", body, lowered);
        for (Diagnostic diagnostic : found) {
            diagnostic.object = procedure.signature;
            diagnostic.place.line += headerLines;
            m_found.append({diagnostic, diagnostic.code == u"bad-response" ? lowering : Fix()});
        }
    }

    void checkDefined(const QString& hook)
    {
        for (const Flow& flow : m_app.flows) {
            if (std::ranges::any_of(flow.steps, [&](const FlowStep& step) {
                    return step.filling == Filling::MissingHook && step.filledBy == hook;
                })) {
                const SdkInclude& include = m_script.sdkIncludes.first();
                m_found.append(
                    {{"missing-hook", Severity::Note,
                      flow.builder->signature + " calls " + hook + ", which nothing defines.",
                      "Until it is created, that call fails.",
                      m_script.placeOf(m_script.ownStatements[include.moment], include.line),
                      flow.builder->signature},
                     {"Create the hook", [hook](const NativeApp& app) { return createHook(app, hook); }}});
                return;
            }
        }
    }

    const NativeApp& m_app;
    const SetupScript& m_script;
    QHash<QStringList, const sql::Procedure*> m_sdkByName;
    AppFindings m_found;
};

} // namespace

AppFindings checkOverrides(const NativeApp& app)
{
    return OverrideChecker(app).check();
}

QStringList lostRoles(const AppProcedure& procedure)
{
    QStringList lost;
    for (const ProcedureVersion& version : procedure.versions) {
        lost += version.roles();
        lost.removeIf([&](const QString& role) { return version.revoked.contains(role); });
    }
    lost.removeDuplicates();
    const QStringList kept = procedure.inEffect().roles();
    lost.removeIf([&](const QString& role) { return kept.contains(role); });
    return lost;
}

} // namespace snowdesk
