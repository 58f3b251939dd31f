#include "core/connector/java/BuilderCall.h"

#include "core/connector/java/CallTrail.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

class BuilderCallReader {
public:
    BuilderCallReader(const SourceMethod& source, const SdkBuilder& builder)
        : m_builder(builder), m_method(*source.method), m_tokens(source.tokens), m_call{*source.owner}
    {
    }

    // The opening parentheses of the method's calls that make the builder.
    QList<qsizetype> creations() const
    {
        const QString builderClass = m_builder.handler + "Builder";
        QList<qsizetype> found;
        for (qsizetype index = m_method.firstToken; index < m_method.lastToken; ++index) {
            if (m_tokens[index].is(m_builder.handler) && calls(index + 1, u"builder")) {
                found.append(index + 3);
            } else if (m_tokens[index].is(builderClass) && m_tokens[index + 1].is('(')) {
                found.append(index + 1);
            }
        }
        return found;
    }

    BuilderCall read(const JavaClass& owner, const java::Method& handler)
    {
        const QList<qsizetype> made = creations();
        m_call.line = m_tokens[made.first()].line;
        m_call.unbroken = made.size() == 1 && readChain(made.first());
        if (!m_call.unbroken) {
            // A builder can only be passed between methods that name its type.
            const bool passed = m_call.maker.file.text.contains(m_builder.handler + "Builder");
            const qsizetype last = passed ? m_tokens.size() : m_method.lastToken;
            m_call.calls.clear();
            for (qsizetype index = passed ? 0 : m_method.firstToken; index < last; ++index) {
                readSlotCall(index);
            }
        }
        if (owner.file.path == m_call.maker.file.path) {
            checkArgumentOrder(handler);
        }
        return m_call;
    }

private:
    // Whether ".name(" starts at `dot`, and is closed.
    bool calls(qsizetype dot, QStringView name) const
    {
        return dot > 0 && dot + 2 < m_tokens.size() && m_tokens[dot].is('.') && m_tokens[dot + 1].is(name) &&
               m_tokens[dot + 2].is('(') && java::closingBracket(m_tokens, dot + 2) < m_tokens.size();
    }

    QString between(qsizetype before, qsizetype after) const
    {
        return m_call.maker.file.text.first(m_tokens[after].offset).sliced(m_tokens[before].end());
    }

    // The line end and indentation before a token. Any comment above stays with the call that it follows.
    QString breakBefore(qsizetype index) const
    {
        static const QRegularExpression lastBreak(R"(\r?\n[ \t]*\z)");
        return lastBreak.match(between(index - 1, index)).captured();
    }

    // Gives the closing parenthesis, if a slot is filled at `dot`.
    std::optional<qsizetype> readSlotCall(qsizetype dot)
    {
        for (const SdkSlot& slot : m_builder.slotList) {
            if (calls(dot, slot.method)) {
                const qsizetype close = java::closingBracket(m_tokens, dot + 2);
                // Without its line break, the rest of the line would become part of a comment.
                const bool needsBreak = between(dot - 1, dot).contains("//") && close + 1 < m_tokens.size() &&
                                        m_tokens[close + 1].line == m_tokens[close].line;
                m_call.calls.append({slot.method, between(dot + 2, close).simplified(), m_tokens[dot].line,
                                     m_tokens[dot].offset - (needsBreak ? 0 : breakBefore(dot).size()),
                                     m_tokens[close].end()});
                return close;
            }
        }
        return std::nullopt;
    }

    bool readChain(qsizetype open)
    {
        const qsizetype created = java::closingBracket(m_tokens, open);
        qsizetype close = created;
        while (const std::optional<qsizetype> next = readSlotCall(close + 1)) {
            close = *next;
        }
        if (!calls(close + 1, u"build")) {
            return false;
        }
        m_call.separator = breakBefore(close + 1);
        m_call.chainEnd = m_tokens[close + 1].offset - m_call.separator.size();
        m_call.session = between(open, created).simplified();
        return true;
    }

    // The last word of each item in the parentheses at `open`.
    QStringList namesIn(qsizetype open) const
    {
        QStringList names;
        const qsizetype close = std::min(java::closingBracket(m_tokens, open), m_tokens.size() - 1);
        for (qsizetype index = open + 1; index < close; ++index) {
            if (m_tokens[index + 1].is(',') || index + 1 == close) {
                names.append(m_tokens[index].text.toString());
            }
        }
        return names;
    }

    // Arguments of one type can be swapped and still compile.
    void checkArgumentOrder(const java::Method& handler)
    {
        const QStringList own = namesIn(handler.firstToken + 1);
        QStringList expected;
        for (const QString& passed : m_builder.passes) {
            const auto parameter = std::ranges::find_if(m_builder.parameters, [&](const QString& declared) {
                return declared.endsWith(' ' + passed);
            });
            expected.append(own.value(parameter - m_builder.parameters.begin()));
        }
        for (qsizetype index = handler.firstToken; index < handler.lastToken; ++index) {
            const QStringList given = calls(index, m_builder.method) ? namesIn(index + 2) : expected;
            if (given != expected && std::ranges::is_permutation(given, expected)) {
                m_call.misorderedLine = m_tokens[index].line;
                m_call.rightOrder = expected;
            }
        }
    }

    const SdkBuilder& m_builder;
    const java::Method& m_method;
    const java::Tokens& m_tokens;
    BuilderCall m_call;
};

} // namespace

std::optional<BuilderCall> BuilderCall::read(const JavaProject& java, const QString& handler,
                                             const SdkBuilder& builder)
{
    const JavaClass* owner = java.classOf(handler);
    if (!owner) {
        return std::nullopt;
    }
    const auto entry = std::ranges::find_if(owner->methods, [&](const java::Method& candidate) {
        return candidate.name == handler.section('.', -1) &&
               candidate.parameters.size() == builder.parameters.size();
    });
    if (entry == owner->methods.end()) {
        return std::nullopt;
    }
    const QList<SourceMethod> makers = followCalls(java, *owner, *entry, [&](const SourceMethod& method) {
        return !BuilderCallReader(method, builder).creations().isEmpty();
    });
    if (makers.size() != 1) {
        return std::nullopt;
    }
    const BuilderCall call = BuilderCallReader(makers.first(), builder).read(*owner, *entry);
    const QString& home = call.maker.file.path;
    const auto mayTakeIt = [&](const SourceFile& file) {
        return file.path != home &&
               (file.path == owner->file.path || file.text.contains(builder.handler + "Builder"));
    };
    return call.unbroken || std::ranges::none_of(java.files, mayTakeIt) ? std::optional(call) : std::nullopt;
}

const SlotCall* BuilderCall::find(const QString& slotMethod) const
{
    // A slot that is filled twice keeps the last.
    const auto found = std::find_if(calls.rbegin(), calls.rend(),
                                    [&](const SlotCall& call) { return call.method == slotMethod; });
    return found == calls.rend() ? nullptr : &*found;
}

} // namespace snowdesk
