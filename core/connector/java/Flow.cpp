#include "core/connector/java/Flow.h"

#include "core/java/Lexer.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

#include <array>

namespace snowdesk {
namespace {

QString bareName(const QString& signature)
{
    return signature.section('(', 0, 0).section('.', -1);
}

Place placeOfFilling(const BuilderCall& call, const SlotCall& filled, const JavaProject& java)
{
    static const QRegularExpression named(R"(\A(?|new (\w+)\([^{]*\z|(\w+)::))");
    const QStringList classes = java.namesakes.values(named.match(filled.argument).captured(1));
    return classes.size() == 1 ? Place{java.classes.find(classes.first())->file.path}
                               : Place{call.maker.file.path, filled.line};
}

Flow readFlow(const SdkBuilder& builder, const AppProcedure& entry, const SetupScript& script,
              const JavaProject& java)
{
    const sql::Procedure& procedure = entry.inEffect().procedure;
    Flow flow{&builder, BuilderCall::read(java, procedure.handler, builder)};
    const bool readable = flow.call || entry.inEffect().origin != Author::Project ||
                          procedure.handler == script.catalog->find(entry.signature)->procedure.handler;
    for (const SdkSlot& slot : builder.slotList) {
        FlowStep& step = flow.steps.emplace_back(FlowStep{&slot});
        if (const SlotCall* filled = flow.call ? flow.call->find(slot.method) : nullptr) {
            const Place shortPlace{QFileInfo(flow.call->maker.file.path).fileName(), filled->line};
            step = {&slot, Filling::Java, filled->argument, placeOfFilling(*flow.call, *filled, java),
                    shortPlace.text() + " fills " + slot.method};
        } else if (procedure.language == u"SQL") {
            step = {&slot, Filling::Bypassed, {}, {}, bareName(entry.signature) + " has a SQL body"};
        } else if (!readable) {
            step.filling = Filling::Unknown;
        } else if (!slot.hook.isEmpty()) {
            step = {&slot, script.exactly(slot.hook) ? Filling::Hook : Filling::MissingHook, slot.hook};
        }
    }
    return flow;
}

QSet<QString> namesCalledInSql(const SetupScript& script)
{
    static const QRegularExpression call(R"re(\bCALL\s+(?:"?\w+"?\.)*"?(\w+)"?\s*\()re",
                                         QRegularExpression::CaseInsensitiveOption);
    QSet<QString> names;
    const auto search = [&](const QString& text) {
        for (const QRegularExpressionMatch& match : call.globalMatch(text)) {
            names.insert(match.captured(1).toUpper());
        }
    };
    for (const AppProcedure& procedure : script.procedures) {
        search(procedure.inEffect().procedure.body.value_or(QString()));
    }
    for (const Span& statement : script.ownStatements) { // such as a task
        if (!sql::createsProcedure(script.textOf(statement))) {
            search(script.textOf(statement).toString());
        }
    }
    return names;
}

bool namedInJavaString(const QString& name, const JavaProject& java)
{
    const auto names = [&](const java::Token& token) {
        return token.kind == java::TokenKind::Literal && token.text.contains(name, Qt::CaseInsensitive);
    };
    return std::ranges::any_of(java.files, [&](const SourceFile& file) {
        return file.text.contains(name, Qt::CaseInsensitive) &&
               std::ranges::any_of(java::tokenize(file.text), names);
    });
}

} // namespace

QString fillingName(Filling filling)
{
    static constexpr std::array names = {"SDK", "SQL hook", "missing", "Java", "skipped", "unknown"};
    return names.at(size_t(filling));
}

QList<Flow> readFlows(const SetupScript& script, const JavaProject& java)
{
    QList<Flow> flows;
    for (const SdkBuilder& builder : script.catalog->builders) {
        const AppProcedure* entry = script.exactly(builder.signature);
        if (entry && entry->byDefault().origin != Author::Project) {
            flows.append(readFlow(builder, *entry, script, java));
        }
    }
    return flows;
}

QHash<QString, DeadHook> findDeadHooks(const QList<Flow>& flows, const SetupScript& script,
                                       const JavaProject& java)
{
    QHash<QString, QStringList> reasons; // one for each entry point, and empty where that calls the hook
    QSet<QString> doubtful;
    for (const Flow& flow : flows) {
        for (const FlowStep& step : flow.steps) {
            if (!step.slot->hook.isEmpty()) {
                reasons[step.slot->hook].append(step.unreached);
            }
            if (flow.call && !flow.call->unbroken) {
                doubtful.insert(step.slot->hook);
            }
        }
    }
    reasons.removeIf([](const auto& entry) { return entry.value().contains(QString()); });

    // A project may also call a hook by itself.
    const QSet<QString> called = reasons.isEmpty() ? QSet<QString>() : namesCalledInSql(script);
    QHash<QString, DeadHook> dead;
    for (const auto& [hook, why] : reasons.asKeyValueRange()) {
        if (const QString name = bareName(hook); !called.contains(name) && !namedInJavaString(name, java)) {
            const bool certain = !doubtful.contains(hook);
            dead.insert(hook, {name + (certain ? " is never called: " : " may never be called: ") +
                                   why.join(" and ") + '.',
                               certain});
        }
    }
    return dead;
}

} // namespace snowdesk
