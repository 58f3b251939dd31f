#include "core/connector/java/CallTrail.h"

#include <QSet>

namespace snowdesk {
namespace {

constexpr qsizetype mostMethodsFollowed = 200;

// The words before a parenthesis or after ::.
QSet<QStringView> calledNames(const SourceMethod& caller)
{
    const java::Tokens& tokens = caller.tokens;
    QSet<QStringView> names;
    for (qsizetype index = caller.method->firstToken + 2; index < caller.method->lastToken; ++index) {
        if (tokens[index + 1].is('(') || (tokens[index - 1].is(':') && tokens[index - 2].is(':'))) {
            names.insert(tokens[index].text);
        }
    }
    return names;
}

// Types are not resolved, so a call may go to any class that the caller's file names.
QStringList namedClasses(const JavaProject& java, const java::Tokens& tokens)
{
    QSet<QStringView> words;
    for (const java::Token& token : tokens) {
        words.insert(token.text);
    }
    QStringList names;
    for (const QStringView word : words) {
        names += java.namesakes.values(word.toString());
    }
    return names;
}

} // namespace

QList<SourceMethod> followCalls(const JavaProject& java, const JavaClass& owner, const java::Method& start,
                                const std::function<bool(const SourceMethod&)>& wanted)
{
    QList<std::pair<const JavaClass*, const java::Method*>> reached = {{&owner, &start}};
    QHash<const JavaClass*, java::Tokens> tokensByClass;
    QList<SourceMethod> found;
    for (qsizetype next = 0; next < reached.size(); ++next) {
        const auto [inClass, method] = reached[next];
        java::Tokens& tokens = tokensByClass[inClass];
        if (tokens.isEmpty()) {
            tokens = java::tokenize(inClass->file.text);
        }
        const SourceMethod caller{inClass, method, tokens};
        if (wanted(caller)) {
            found.append(caller);
            continue;
        }
        const QSet<QStringView> called = calledNames(caller);
        for (const QString& name : namedClasses(java, caller.tokens)) {
            const JavaClass& other = *java.classes.find(name);
            for (const java::Method& callee : other.methods) {
                if (called.contains(callee.name) && !reached.contains(std::pair(&other, &callee))) {
                    reached.append({&other, &callee});
                }
                if (reached.size() > mostMethodsFollowed) {
                    return {};
                }
            }
        }
    }
    return found;
}

} // namespace snowdesk
