#include "core/connector/BuilderCall.h"

#include "core/java/Lexer.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

class BuilderCallReader {
public:
    BuilderCallReader(const SourceFile& file, const SdkBuilder& builder)
        : m_builder(builder), m_tokens(java::tokenize(file.text)), m_call{file}
    {
    }

    std::optional<BuilderCall> read(const java::Method& handler)
    {
        qsizetype first = handler.firstToken;
        qsizetype last = handler.lastToken;
        QList<qsizetype> made = creations(first, last);
        if (made.isEmpty()) { // perhaps in a helper beside it
            first = 0;
            last = m_tokens.size() - 1;
            made = creations(first, last);
        }
        if (made.isEmpty()) {
            return std::nullopt;
        }
        m_call.line = m_tokens[made.first()].line;
        m_call.unbroken = made.size() == 1 && readChain(made.first());
        if (!m_call.unbroken) {
            m_call.calls.clear();
            for (qsizetype index = first; index < last; ++index) {
                readSlotCall(index);
            }
        }
        checkArgumentOrder(handler);
        return m_call;
    }

private:
    // Whether ".name(" starts at `dot`, and is closed.
    bool calls(qsizetype dot, QStringView name) const
    {
        return dot > 0 && dot + 2 < m_tokens.size() && m_tokens[dot].is('.') && m_tokens[dot + 1].is(name) &&
               m_tokens[dot + 2].is('(') && java::closingBracket(m_tokens, dot + 2) < m_tokens.size();
    }

    // The opening parentheses of the calls that make the builder.
    QList<qsizetype> creations(qsizetype first, qsizetype last) const
    {
        const QString builderClass = m_builder.handler + "Builder";
        QList<qsizetype> found;
        for (qsizetype index = first; index < last; ++index) {
            if (m_tokens[index].is(m_builder.handler) && calls(index + 1, u"builder")) {
                found.append(index + 3);
            } else if (m_tokens[index].is(builderClass) && m_tokens[index + 1].is('(')) {
                found.append(index + 1);
            }
        }
        return found;
    }

    QString between(qsizetype before, qsizetype after) const
    {
        return m_call.file.text.first(m_tokens[after].offset).sliced(m_tokens[before].end());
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
                m_call.calls.append({slot.method, between(dot + 2, close).simplified(), m_tokens[dot].line,
                                     m_tokens[dot].offset - breakBefore(dot).size(), m_tokens[close].end()});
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
    const java::Tokens m_tokens;
    BuilderCall m_call;
};

} // namespace

std::optional<BuilderCall> BuilderCall::read(const JavaClass& owner, const QString& method,
                                             const SdkBuilder& builder)
{
    const auto handler = std::ranges::find_if(owner.methods, [&](const java::Method& candidate) {
        return candidate.name == method && candidate.parameters.size() == builder.parameters.size();
    });
    return handler == owner.methods.end() ? std::nullopt
                                          : BuilderCallReader(owner.file, builder).read(*handler);
}

const SlotCall* BuilderCall::find(const QString& slotMethod) const
{
    // A slot that is filled twice keeps the last.
    const auto found = std::find_if(calls.rbegin(), calls.rend(),
                                    [&](const SlotCall& call) { return call.method == slotMethod; });
    return found == calls.rend() ? nullptr : &*found;
}

} // namespace snowdesk
