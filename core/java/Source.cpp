#include "core/java/Source.h"

namespace snowdesk::java {
namespace {

constexpr int deepestClass = 32;

class OutlineReader {
public:
    explicit OutlineReader(const Tokens& tokens) : m_tokens(tokens) {}

    QList<Class> read()
    {
        QString prefix;
        if (at(0).is(u"package")) {
            ++m_position;
            prefix = dottedName() + '.';
        }
        readMembers(prefix, m_tokens.size(), 0);
        return m_classes;
    }

private:
    const Token& at(qsizetype ahead) const
    {
        static const Token end{TokenKind::Symbol, u";"};
        return m_position + ahead < m_tokens.size() ? m_tokens[m_position + ahead] : end;
    }

    // Steps over one token, or over a whole bracketed group.
    void skip()
    {
        const bool opens = at(0).is('(') || at(0).is('[') || at(0).is('{');
        m_position = (opens ? closingBracket(m_tokens, m_position) : m_position) + 1;
    }

    void skipTo(char symbol)
    {
        while (!at(0).is(symbol) && !at(0).is(';')) {
            skip();
        }
    }

    QString dottedName()
    {
        QString name = at(0).text.toString();
        for (++m_position; at(0).is('.') && at(1).isWord(); m_position += 2) {
            name += '.' + at(1).text.toString();
        }
        return name;
    }

    bool skipAnnotation()
    {
        if (!at(0).is('@') || at(1).is(u"interface")) {
            return false;
        }
        ++m_position;
        dottedName();
        if (at(0).is('(')) {
            skip();
        }
        return true;
    }

    bool atClass() const
    {
        return (at(0).is(u"class") || at(0).is(u"interface") || at(0).is(u"enum") || at(0).is(u"record")) &&
               at(1).isWord();
    }

    QList<Method> readMembers(const QString& prefix, qsizetype end, int depth)
    {
        QList<Method> methods;
        bool isPublic = false;
        while (m_position < end) {
            const qsizetype start = m_position;
            if (skipAnnotation()) {
                continue;
            }
            if (atClass() && depth < deepestClass) {
                readClass(prefix, depth);
            } else if (at(0).isWord() && at(1).is('(')) {
                methods.append(readMethod(isPublic));
            } else if (at(0).is('=')) {
                skipTo(';');
            } else {
                isPublic = isPublic || at(0).is(u"public");
                skip();
            }
            // Modifiers are single tokens; anything longer has ended a member.
            isPublic =
                isPublic && !m_tokens[start].is(';') && (m_position == start + 1 || m_tokens[start].is('['));
        }
        return methods;
    }

    void readClass(const QString& prefix, int depth)
    {
        Class declared{prefix + at(1).text.toString()};
        for (m_position += 2; !at(0).is('{') && !at(0).is(';');) {
            if (at(0).is(u"extends") && at(1).isWord()) {
                ++m_position;
                declared.parent = dottedName();
            } else {
                skip();
            }
        }
        if (at(0).is('{')) {
            const qsizetype end = closingBracket(m_tokens, m_position++);
            declared.methods = readMembers(declared.name + '$', end, depth + 1);
            m_classes.append(declared);
            m_position = std::max(m_position, end + 1);
        }
    }

    Method readMethod(bool isPublic)
    {
        Method method{.name = at(0).text.toString(), .isPublic = isPublic, .firstToken = m_position};
        const qsizetype close = closingBracket(m_tokens, m_position + 1);
        for (m_position += 2; m_position < close; ++m_position) {
            method.parameters.append(readParameter(close));
        }
        m_position = close + 1;
        skipTo('{');
        skip();
        method.lastToken = std::min(m_position, m_tokens.size()) - 1;
        return method;
    }

    QString readParameter(qsizetype close)
    {
        QString type;
        QString name;
        QString dimensions;
        int typeArguments = 0;
        while (m_position < close && (typeArguments > 0 || !at(0).is(','))) {
            if (skipAnnotation()) {
                continue;
            }
            typeArguments += int(at(0).is('<')) - int(at(0).is('>'));
            if (typeArguments == 0 && at(0).isWord()) {
                type = std::exchange(name, at(0).text.toString());
            } else if (typeArguments == 0 &&
                       (at(0).is('[') || (at(0).is('.') && at(1).is('.') && at(2).is('.')))) {
                dimensions += "[]";
            }
            ++m_position;
        }
        return type + dimensions;
    }

    const Tokens& m_tokens;
    qsizetype m_position = 0;
    QList<Class> m_classes;
};

} // namespace

QList<Class> declaredClasses(const Tokens& tokens)
{
    return OutlineReader(tokens).read();
}

} // namespace snowdesk::java
