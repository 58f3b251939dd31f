#include "core/migration/TypedSource.h"

#include <QSet>

#include <algorithm>

namespace snowdesk::migration {
namespace {

using Type = Classic::Type;

// Bounds every look around a token, so that the work stays linear in a malformed file.
constexpr qsizetype longestLook = 200;

const QHash<QString, Type> classicTypes = {{"SnowflakeStreamingIngestClientFactory", Type::Factory},
                                           {"SnowflakeStreamingIngestClient", Type::Client},
                                           {"SnowflakeStreamingIngestChannel", Type::Channel},
                                           {"OpenChannelRequest", Type::OpenRequest},
                                           {"DropChannelRequest", Type::DropRequest},
                                           {"InsertValidationResponse", Type::Response},
                                           {"OffsetTokenVerificationFunction", Type::Other}};

bool isOneOf(const java::Token& token, QStringView symbols)
{
    return token.kind == java::TokenKind::Symbol && symbols.contains(token.text.front());
}

bool precedesExpression(const java::Token& token)
{
    static const QSet<QStringView> keywords = {u"return", u"new",    u"throw",   u"else",      u"case",
                                               u"yield",  u"assert", u"in",      u"do",        u"instanceof",
                                               u"throws", u"class",  u"extends", u"implements"};
    return keywords.contains(token.text);
}

Classic resultOf(Classic receiver, QStringView method)
{
    static const QSet<QStringView> takeOne = {
        u"get",  u"getOrDefault", u"computeIfAbsent", u"remove",    u"put",         u"putIfAbsent",
        u"next", u"getValue",     u"orElse",          u"orElseGet", u"orElseThrow", u"poll",
        u"take", u"peek",         u"getFirst",        u"getLast",   u"join",        u"getAndSet"};
    static const QSet<QStringView> keepAll = {u"values", u"entrySet", u"stream",    u"parallelStream",
                                              u"filter", u"iterator", u"findFirst", u"findAny"};
    if (receiver.held) {
        const bool known = takeOne.contains(method) || keepAll.contains(method);
        return known ? Classic{receiver.type, keepAll.contains(method)} : Classic();
    }
    switch (receiver.type) {
    case Type::Factory:
    case Type::ClientBuilder:
        return {method == u"build" ? Type::Client : Type::ClientBuilder};
    case Type::Client:
        return {method == u"openChannel" ? Type::Channel : Type::None};
    case Type::Channel:
        return {method.startsWith(u"insertRow") ? Type::Response : Type::None};
    case Type::OpenRequest:
        return receiver;
    default:
        return {};
    }
}

} // namespace

TypedSource::TypedSource(QStringView text, const MembersByClass& classes)
    : m_tokens(java::tokenize(text)), m_partners(size(), -1), m_enclosing(size(), -1), m_values(size())
{
    QSet<QStringView> seen;
    for (const java::Token& token : std::as_const(m_tokens)) {
        if (!classes.isEmpty() && token.text.front().isUpper() && !seen.contains(token.text)) {
            seen.insert(token.text);
            m_foreignMembers.insert(classes.value(token.text.toString()));
        }
    }
    pairBrackets();
    readImports();
    readDeclarations();
    evaluate();
}

const java::Token& TypedSource::at(qsizetype index) const
{
    static const java::Token end{java::TokenKind::Symbol, u";"};
    return index >= 0 && index < size() ? m_tokens[index] : end;
}

bool TypedSource::isQualifiedType(qsizetype name) const
{
    return name >= m_bodyStart && at(name - 1).is('.') && typeNamed(name);
}

std::optional<TypedSource::Scope> TypedSource::parameterScope(qsizetype name) const
{
    return m_parameters.contains(name) ? std::optional(m_parameters[name]) : std::nullopt;
}

void TypedSource::pairBrackets()
{
    qsizetype open = -1;
    for (qsizetype index = 0; index < size(); ++index) {
        m_enclosing[index] = open;
        if (isOneOf(at(index), u"([{")) {
            m_partners[index] = size();
            open = index;
        } else if (isOneOf(at(index), u")]}") && open >= 0) {
            m_partners[index] = open;
            m_partners[open] = index;
            open = m_enclosing[open];
        }
    }
}

void TypedSource::readImports()
{
    QSet<QString> otherClasses;
    for (qsizetype index = 0; index < size(); ++index) {
        const bool isPackage = at(index).is(u"package");
        if ((!isPackage && !at(index).is(u"import")) || m_enclosing[index] >= 0) {
            continue;
        }
        const int line = at(index).line;
        index += at(index + 1).is(u"static") ? 2 : 1;
        QString name = at(index).text.toString();
        for (; at(index + 1).is('.'); index += 2) {
            name += '.' + at(index + 2).text.toString();
        }
        m_bodyStart = index + 1;
        const QString package = isPackage ? name : name.section('.', 0, -2);
        const QString simple = name.section('.', -1);
        if (!isPackage) {
            m_imports.append({name, line});
        }
        if (package != classicPackage) {
            otherClasses.insert(simple);
        } else if (classicTypes.contains(simple)) {
            m_types.insert(simple, classicTypes[simple]);
        } else if (isPackage || !simple.front().isLetter()) {
            m_types.insert(classicTypes);
        }
    }
    m_types.removeIf([&](const auto& type) { return otherClasses.contains(type.key()); });
}

void TypedSource::readDeclarations()
{
    for (qsizetype index = m_bodyStart; index < size(); ++index) {
        if (at(index).is('-') && at(index + 1).is('>')) {
            readLambda(index);
        } else if (at(index).isWord() && isOneOf(at(index + 1), u"=;,):([&")) {
            readDeclaration(index);
        }
    }
    std::ranges::sort(m_declarations, {}, [](const Declaration& found) { return found.scope.begin; });
}

void TypedSource::readDeclaration(qsizetype name)
{
    const bool inferred = at(name - 1).is(u"var") || at(name - 1).is(u"val");
    const bool typeFollows = at(name + 1).is(':') && at(name + 2).isWord() && typeStartingAt(name + 2);
    const std::optional<Classic> type = typeFollows ? typeStartingAt(name + 2) : typeEndingAt(name - 1);
    if (!type) {
        return;
    }
    const QStringView text = at(name).text;
    const bool isMethod = at(name + 1).is('(');
    const qsizetype around = m_enclosing[name];
    if (*type && around >= 0 && m_enclosing[around] < 0) {
        m_members.insert(text.toString() + (isMethod ? "(" : ""), *type);
    }
    if (isMethod) {
        m_methods.insert(text, *type);
        return;
    }
    Declaration declaration{text, scopeOf(name), {type->type, type->held || at(name + 1).is('[')}};
    if (inferred && !typeFollows) {
        declaration.inferredFrom = statementEnd(name + 2) - 1;
        declaration.element = at(name + 1).is(':');
    }
    m_declarations.append(declaration);
}

// In channels.forEach((name, channel) -> ...), the last parameter is one of what `channels` holds.
void TypedSource::readLambda(qsizetype arrow)
{
    const qsizetype name = at(arrow - 1).is(')') ? arrow - 2 : arrow - 1;
    const qsizetype call = m_enclosing[arrow];
    if (at(name).isWord() && !typeEndingAt(name - 1) && at(call).is('(')) {
        const bool givesKey = at(call - 1).is(u"computeIfAbsent");
        m_declarations.append(
            {at(name).text, {name, partner(call)}, {}, givesKey ? -1 : receiverEnd(call - 1), true});
    }
}

// A declaration in braces is seen in all of them, since a field may follow its use. One in parentheses is
// seen up to the end of the body that follows.
TypedSource::Scope TypedSource::scopeOf(qsizetype name) const
{
    const qsizetype open = m_enclosing[name];
    if (!at(open).is('(')) {
        return {open, open < 0 ? size() : partner(open)};
    }
    qsizetype end = partner(open);
    while (end < partner(open) + longestLook && !isOneOf(at(end), u"{;")) {
        ++end;
    }
    return {open, at(end).is('{') ? partner(end) : end};
}

// Kotlin and Scala end a statement with its line.
qsizetype TypedSource::statementEnd(qsizetype from) const
{
    qsizetype index = from;
    for (qsizetype looked = 0; looked < longestLook && !isOneOf(at(index), u";)}"); ++looked) {
        index = std::max(index, partner(index)) + 1;
        if (at(index).line > at(index - 1).line && at(index).isWord() && !at(index - 1).is('.')) {
            break;
        }
    }
    return index;
}

qsizetype TypedSource::receiverEnd(qsizetype name) const
{
    if (at(name - 1).is(':') && at(name - 2).is(':')) {
        return name - 3;
    }
    if (!at(name - 1).is('.')) {
        return -1;
    }
    return name - 2 - (at(name - 2).is('?') ? 1 : 0) - (at(name - 2).is('!') ? 2 : 0);
}

Classic TypedSource::typeNamed(qsizetype name) const
{
    if (!at(name).isWord() || !at(name).text.front().isUpper()) {
        return {};
    }
    const QString simple = at(name).text.toString();
    if (!at(name - 1).is('.') || at(name - 2).is('.')) {
        return {m_types.value(simple)};
    }
    const bool classic = at(name - 2).is(u"streaming") && at(name - 4).is(u"ingest") &&
                         at(name - 6).is(u"snowflake") && at(name - 8).is(u"net");
    return {classic ? classicTypes.value(simple) : Type::None};
}

// Nothing when no type ends there.
std::optional<Classic> TypedSource::typeEndingAt(qsizetype last) const
{
    if (at(last).is(']') && at(last - 1).is('[')) {
        return Classic{typeNamed(last - 2).type, true};
    }
    if (at(last).is('.') && at(last - 1).is('.')) {
        return Classic{typeNamed(last - 3).type, true};
    }
    if (at(last).isWord()) {
        // The builders are nested in the classes that they belong to.
        const Classic outer = at(last - 1).is('.') ? typeNamed(last - 2) : Classic();
        const bool builder = outer && at(last).text.endsWith(u"Builder");
        return precedesExpression(at(last)) ? std::nullopt : std::optional(builder ? outer : typeNamed(last));
    }
    Classic argument;
    int depth = 0;
    for (qsizetype index = last; at(last).is('>') && index > last - longestLook; --index) {
        depth += int(at(index).is('>')) - int(at(index).is('<'));
        if (depth == 0) {
            return at(index - 1).isWord() ? std::optional(Classic{argument.type, true}) : std::nullopt;
        }
        if (!at(index).isWord() && !isOneOf(at(index), u"<>,.?[]@")) {
            break;
        }
        argument = argument ? argument : typeNamed(index);
    }
    return {};
}

// The type in Kotlin's and Scala's "name: Type".
Classic TypedSource::typeStartingAt(qsizetype first) const
{
    if (!isOneOf(at(first + 1), u"<[")) {
        return at(first + 1).is('.') ? Classic() : typeNamed(first);
    }
    for (qsizetype index = first + 2; index < first + longestLook && !isOneOf(at(index), u">];"); ++index) {
        if (const Classic argument = typeNamed(index)) {
            return {argument.type, true};
        }
    }
    return {};
}

void TypedSource::evaluate()
{
    QHash<QStringView, QList<const Declaration*>> visible;
    auto next = m_declarations.cbegin();
    for (qsizetype index = m_bodyStart; index < size(); ++index) {
        for (; next != m_declarations.cend() && next->scope.begin <= index; ++next) {
            visible[next->name].append(&*next);
        }
        if (at(index).is(')')) {
            m_values[index] = valueOfCall(index);
        } else if (at(index).is(']')) {
            m_values[index] = {valueAt(partner(index) - 1).type};
        } else if (at(index).isWord()) {
            QList<const Declaration*>& shadowing = visible[at(index).text];
            while (!shadowing.isEmpty() && shadowing.last()->scope.end < index) {
                shadowing.removeLast();
            }
            const Declaration* declared = shadowing.value(
                at(index - 2).is(u"this") && at(index - 1).is('.') ? 0 : shadowing.size() - 1);
            m_values[index] = valueOfName(index, declared);
            if (declared && !at(declared->scope.begin).is('{')) {
                m_parameters.insert(index, declared->scope);
            }
        }
    }
}

Classic TypedSource::valueOfName(qsizetype name, const Declaration* declared) const
{
    if (const Classic type = typeNamed(name)) {
        return type;
    }
    if (!declared || (at(name - 1).is('.') && !at(name - 2).is(u"this"))) {
        const QString text = at(name).text.toString();
        return m_members.value(text, m_foreignMembers.value(text));
    }
    if (declared->inferredFrom < 0) {
        return declared->value;
    }
    const Classic source = valueAt(declared->inferredFrom);
    if (!declared->element) {
        return source;
    }
    const bool entries = at(declared->inferredFrom - 2).is(u"entrySet");
    return source.held ? Classic{source.type, entries} : Classic();
}

Classic TypedSource::valueOfCall(qsizetype close) const
{
    const qsizetype open = partner(close);
    const qsizetype name = open - 1;
    if (!at(name).isWord() || precedesExpression(at(name))) {
        const bool casts = at(open + 1).is('(') && !isOneOf(at(partner(open + 1) + 1), u".)");
        return casts ? typeNamed(partner(open + 1) - 1) : valueAt(close - 1);
    }
    if (const Classic receiver = receiverOf(name)) {
        return resultOf(receiver, at(name).text);
    }
    if (at(name).is(u"requireNonNull") || at(name).is(u"checkNotNull")) {
        return valueAt(close - 1);
    }
    const bool own = !at(name - 1).is('.') || at(name - 2).is(u"this");
    const QString key = at(name).text.toString() + '(';
    return own && m_methods.contains(at(name).text) ? m_methods[at(name).text]
                                                    : m_members.value(key, m_foreignMembers.value(key));
}

} // namespace snowdesk::migration
