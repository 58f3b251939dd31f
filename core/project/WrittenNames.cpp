#include "core/project/WrittenNames.h"

#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"

#include <algorithm>

namespace snowdesk {
namespace {

using sql::Token;
using sql::TokenKind;

bool isOneOf(const Token& token, std::initializer_list<std::string_view> keywords)
{
    return std::ranges::any_of(keywords, [&](std::string_view keyword) { return token.is(keyword); });
}

bool isNamePart(const Token& token)
{
    return token.kind == TokenKind::Word || (token.kind == TokenKind::QuotedName && token.closed);
}

QString partOf(const Token& token)
{
    return isNamePart(token) ? sql::quoteName(sql::Cursor(token.text).name()) : QString();
}

bool introducesObject(const Token& token)
{
    return isOneOf(token, {"FROM", "JOIN", "INTO", "UPDATE", "USING", "TABLE", "TRUNCATE", "CALL"});
}

// What is known of a piece of text from what stands around it.
struct Surroundings {
    bool code = true;     // it is SQL or a name, and no mere text
    bool dynamic = false; // the SQL around it makes names or statements from strings
    int leadingParts = 0; // it starts with the name of a database (1) or a schema (2)
    int depth = 0;
};

class DatabaseMapper {
public:
    DatabaseMapper(QStringView text, Surroundings around, const NameMap& map, WrittenNames& found)
        : m_text(text), m_around(around), m_map(map), m_found(found)
    {
        sql::Lexer lexer(text);
        for (Token token = lexer.nextSkippingComments(); token.kind != TokenKind::End;
             token = lexer.nextSkippingComments()) {
            m_tokens.append(token);
        }
        for (qsizetype index = 0; around.code && index < m_tokens.size(); ++index) {
            m_buildsNames = m_buildsNames || buildsName(index);
            m_otherLanguage =
                m_otherLanguage || (at(index).is("LANGUAGE") &&
                                    isOneOf(at(index + 1), {"JAVA", "JAVASCRIPT", "PYTHON", "SCALA"}));
        }
        found.builtAtRunTime = found.builtAtRunTime || m_buildsNames;
    }

    QString mapped()
    {
        QString text;
        qsizetype copied = 0;
        for (qsizetype index = 0; index < m_tokens.size(); ++index) {
            if (const auto other = replacement(index); other && *other != at(index).text) {
                text.append(m_text.sliced(copied, at(index).offset - copied)).append(*other);
                copied = at(index).end();
            }
        }
        return text.append(m_text.sliced(copied));
    }

private:
    Token at(qsizetype index) const { return m_tokens.value(index); }

    bool takesName(qsizetype index) const
    {
        return isOneOf(at(index), {"IDENTIFIER", "TABLE", "TO_QUERY"}) && at(index + 1).is('(') &&
               !at(index - 1).is("WAREHOUSE");
    }

    bool buildsName(qsizetype index) const
    {
        if (at(index).is("IMMEDIATE")) {
            return !at(index + 1).isString() || at(index + 2).is('|');
        }
        if (!takesName(index)) {
            return false;
        }
        const Token argument = at(index + 2);
        if (argument.isString() && at(index + 3).is(')')) {
            // The caller's session completes a name that is not full.
            return introducesObject(at(index - 1)) && argument.text.count('.') < 2;
        }
        return !at(index).is("TABLE") || argument.kind != TokenKind::Word;
    }

    // 1 where a statement wants a database, 2 where it wants a schema, and otherwise 0.
    int partsWantedAt(qsizetype index) const
    {
        qsizetype kind = index - 1;
        if (at(kind).is("CLONE") || isOneOf(at(kind - 1), {"SWAP", "RENAME"})) {
            while (kind >= 0 && !at(kind).is(';') && !isOneOf(at(kind), {"DATABASE", "SCHEMA"})) {
                --kind;
            }
        }
        while (isOneOf(at(kind), {"IF", "NOT", "EXISTS", "PACKAGE"})) {
            --kind;
        }
        if (isOneOf(at(index), {"IF", "NOT", "EXISTS", "PACKAGE", "ROLE", "IDENTIFIER"}) &&
            !at(index + 1).is('(')) {
            return 0;
        }
        if (!isOneOf(at(kind - 1), {"ALTER", "CREATE", "DESC", "DESCRIBE", "DROP", "IN", "ON", "REPLACE",
                                    "TRANSIENT", "UNDROP", "USE"})) {
            return index == 0 ? m_around.leadingParts : 0;
        }
        return at(kind).is("SCHEMA") ? 2 : int(isOneOf(at(kind), {"DATABASE", "APPLICATION"}));
    }

    bool isTable(qsizetype index) const
    {
        return introducesObject(at(index - 1)) &&
               !isOneOf(at(index), {"IDENTIFIER", "IF", "LATERAL", "SET", "TABLE", "VALUES"});
    }

    // SCHEMA.TABLE.COLUMN, of a table that is named in full elsewhere.
    bool isColumn(qsizetype index) const
    {
        if (introducesObject(at(index - 1)) || m_map.contains(partOf(at(index)))) {
            return false;
        }
        const auto same = [&](qsizetype one, qsizetype other) {
            return at(one).text.compare(at(other).text, Qt::CaseInsensitive) == 0;
        };
        for (qsizetype table = 1; table < m_tokens.size(); ++table) {
            if (introducesObject(at(table - 1)) && same(table + 2, index) && same(table + 4, index + 2)) {
                return true;
            }
        }
        return false;
    }

    std::optional<QString> replacement(qsizetype index)
    {
        constexpr int deepestString = 8;
        const Token token = at(index);
        if (isNamePart(token)) {
            // After a colon comes a path into a variant, unless that follows an object's key.
            const bool continues =
                at(index - 1).is('.') || (at(index - 1).is(':') && !at(index - 2).isString());
            return continues ? std::nullopt : mappedName(index);
        }
        if (m_around.depth == deepestString) {
            return std::nullopt;
        }
        if (token.kind == TokenKind::Path && token.text.startsWith('@') && m_around.code) {
            const QString stage = token.text.toString().section('/', 0, 0);
            return '@' + inner(stage.sliced(1), {}) + token.text.sliced(stage.size()).toString();
        }
        return token.isString() ? mappedString(index) : std::nullopt;
    }

    std::optional<QString> mappedName(qsizetype index)
    {
        int parts = 1;
        qsizetype next = index + 1;
        for (; at(next).is('.'); ++parts) {
            next += isNamePart(at(next + 1)) ? 2 : 1;
        }
        const bool sentence = !m_around.code && at(index + 2).offset > at(index).end() + 1;
        const bool full = parts > 2 && !sentence && !isColumn(index);
        const bool container = m_around.code && !at(next).is('(') && partsWantedAt(index) == parts;
        // A string that more is joined to: 'SALES', or 'DELETE FROM SALES.'
        const bool opening = m_around.dynamic && parts <= 2 && next == m_tokens.size() &&
                             (index == 0 || introducesObject(at(index - 1)));
        // A template's own statements must have full names, but those in its strings have not been checked.
        if (m_around.code && m_around.depth > 0 && parts < 3 && isTable(index)) {
            m_found.builtAtRunTime = true;
        }
        if (!full && !container && !opening) {
            return std::nullopt;
        }
        const QString database = partOf(at(index));
        QStringList& list = m_around.code && (full || container) ? m_found.databases : m_found.mentioned;
        if (!list.contains(database)) {
            list.append(database);
        }
        const QString other = m_map.value(database, database);
        return other == database ? std::nullopt : std::optional(other);
    }

    std::optional<QString> mappedString(qsizetype index)
    {
        const Token token = at(index);
        const bool dynamic = m_around.dynamic || m_buildsNames;
        // A piece of a statement can hold one quote of a pair.
        if (!token.closed) {
            return token.text.front() + inner(token.text.sliced(1), {m_around.code, dynamic});
        }
        const QString value = sql::stringValue(token);
        const bool isName = takesName(index - 2);
        const bool isBody = at(index - 1).is("IMMEDIATE") || (at(index - 1).is("AS") && !m_otherLanguage);
        const bool code = m_around.code && (dynamic || isName || isBody || value.startsWith('@'));
        const QString other = inner(value, {code, dynamic, isName ? partsWantedAt(index - 2) : 0});
        if (other == value) {
            return std::nullopt;
        }
        return token.kind == TokenKind::DollarString ? sql::quoteBody(other) : sql::quoteString(other);
    }

    QString inner(QStringView text, Surroundings around)
    {
        around.depth = m_around.depth + 1;
        return DatabaseMapper(text, around, m_map, m_found).mapped();
    }

    QStringView m_text;
    Surroundings m_around;
    const NameMap& m_map;
    WrittenNames& m_found;
    QList<Token> m_tokens;
    bool m_buildsNames = false;
    bool m_otherLanguage = false;
};

} // namespace

MappedSql mapDatabases(QStringView sql, const NameMap& map)
{
    MappedSql result;
    result.text = DatabaseMapper(sql, {}, map, result.names).mapped();
    return result;
}

} // namespace snowdesk
