#include "core/connector/checks/Checks.h"
#include "core/connector/script/ScriptEdits.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"

#include <QRegularExpression>
#include <QSet>

// Statements that Snowflake forbids in a setup script, or that name the wrong procedure or come too early.
namespace snowdesk {
namespace {

QSet<QString> wordsOfName(const QString& signature)
{
    const QStringList words = signature.section('(', 0, 0).section('.', -1).split('_');
    return {words.begin(), words.end()};
}

// The one procedure that a wrong signature probably means: a namesake, or else one with the same arguments
// whose name has all of its words.
QString probablyMeant(const SetupScript& script, const QString& signature)
{
    const QSet<QString> words = wordsOfName(signature);
    QMap<qsizetype, QStringList> byExtraWords;
    for (const AppProcedure& candidate : script.procedures) {
        const QSet<QString> theirs = wordsOfName(candidate.signature);
        if (theirs == words || (theirs.contains(words) &&
                                candidate.signature.endsWith(signature.sliced(signature.indexOf('('))))) {
            byExtraWords[theirs.size() - words.size()].append(candidate.signature);
        }
    }
    return !byExtraWords.isEmpty() && byExtraWords.first().size() == 1 ? byExtraWords.first().first()
                                                                       : QString();
}

// What the script makes besides the procedures that it lists.
struct OtherRoutines {
    QSet<QString> functions;
    bool procedureAtRunTime = false;

    explicit OtherRoutines(const SetupScript& script)
    {
        static const QRegularExpression creation(
            R"(\bCREATE\s+(?:\w+\s+){0,3}(?:(PROCEDURE)|FUNCTION(?:\s+IF\s+NOT\s+EXISTS)?)\s)",
            QRegularExpression::CaseInsensitiveOption);
        for (const Span& span : script.ownStatements) {
            const QString text = script.textOf(span).toString();
            for (const QRegularExpressionMatch& match : creation.globalMatch(text)) {
                if (match.hasCaptured(1)) {
                    procedureAtRunTime = procedureAtRunTime || match.capturedStart() > 0;
                } else {
                    functions.insert(
                        sql::Cursor(QStringView(text).sliced(match.capturedEnd())).name().join('.'));
                }
            }
        }
    }
};

AppFinding unknownProcedure(const SetupScript& script, const Mention& mention, bool certain, bool suggest)
{
    const QString meant = suggest ? probablyMeant(script, mention.signature) : QString();
    AppFinding finding{
        {"unknown-procedure", certain ? Severity::Error : Severity::Warning,
         "The script has no " + mention.signature + " at this point, so " +
             (mention.quoted ? "external access is attached to nothing." : "the install fails."),
         "Correct its name or types.", script.placeOf(mention.name, mention.line), mention.signature}};
    if (meant == mention.signature) {
        finding.hint = "Move this statement after its CREATE.";
    } else if (!meant.isEmpty()) {
        finding.hint = "It has " + meant + '.';
        finding.fix =
            rewriting("Use that name", mention.name, mention.quoted ? sql::quoteString(meant) : meant);
    }
    return finding;
}

AppFindings checkMentions(const SetupScript& script)
{
    constexpr qsizetype mostSuggestions = 20; // each one looks at every procedure
    AppFindings found;
    std::optional<OtherRoutines> others;
    for (const Mention& mention : script.mentions) {
        if (mention.known || (mention.attachesAccess && script.exactly(mention.signature, mention.kind))) {
            continue;
        }
        if (!others) {
            others.emplace(script);
        }
        if (!mention.quoted || !others->functions.contains(sql::Cursor(mention.signature).name().join('.'))) {
            found.append(unknownProcedure(script, mention, !others->procedureAtRunTime,
                                          found.size() < mostSuggestions));
        }
    }
    return found;
}

AppFindings checkExternalAccess(const SetupScript& script)
{
    QHash<RoutineKey, const Mention*> lastAttached;
    for (const Mention& mention : script.mentions) {
        if (mention.attachesAccess) {
            lastAttached.insert(mention.key(), &mention);
        }
    }
    AppFindings found;
    for (const AppProcedure& procedure : script.procedures) {
        const Mention* attached = lastAttached.value(procedure.key());
        const ProcedureVersion& version = procedure.inEffect();
        if (!attached || attached->moment > version.moment ||
            !version.procedure.otherClauses.filter("EXTERNAL_ACCESS_INTEGRATIONS", Qt::CaseInsensitive)
                 .isEmpty()) {
            continue;
        }
        const Fix move = editingScript("Move it up", [version, to = attached->moment](ScriptEdits& edits) {
            edits.moveDefinition(version, to);
        });
        found.append(findingAt(script, version,
                               {"lost-external-access", Severity::Error,
                                "This runs after " + Place{attached->name.file, attached->line}.text() +
                                    " has attached external access, so it has none.",
                                "Move it before that statement."},
                               version.origin == Author::Project && attached->moment > 0 ? move : Fix()));
    }
    return found;
}

AppFindings checkForbidden(const SetupScript& script)
{
    AppFindings found;
    for (const auto& [span, line] : script.contextSwitches) {
        found.append(AppFinding{{"forbidden-statement", Severity::Error,
                                 "A setup script may not change its database, schema or role.",
                                 "Remove it, and write names in full.", script.placeOf(span, line)}});
    }
    for (const AppProcedure& procedure : script.procedures) {
        for (const ProcedureVersion& version : procedure.versions) {
            if (version.procedure.executeAs == u"CALLER") {
                static const QRegularExpression caller(R"(\bEXECUTE\s+AS\s+CALLER\b)",
                                                       QRegularExpression::CaseInsensitiveOption);
                const Span header{version.span.file, version.span.begin,
                                  bodySpan(script, version.span).begin};
                found.append(findingAt(
                    script, version,
                    {"forbidden-statement", Severity::Error, "An app's procedure may not run as its caller.",
                     "Write EXECUTE AS OWNER."},
                    rewriting("Run it as owner", header,
                              script.textOf(header).toString().replace(caller, "EXECUTE AS OWNER"))));
            }
            if (version.origin == Author::Project &&
                std::ranges::any_of(version.procedure.imports,
                                    [](const QString& path) { return path.startsWith('@'); })) {
                found.append(
                    findingAt(script, version,
                              {"forbidden-statement", Severity::Error,
                               "An app's procedure may not import from a named stage.",
                               "Add the file to the app, and import it by a path that starts with /."}));
            }
        }
    }
    return found;
}

} // namespace

AppFindings checkStatements(const NativeApp& app)
{
    return checkMentions(app.script) + checkExternalAccess(app.script) + checkForbidden(app.script);
}

} // namespace snowdesk
