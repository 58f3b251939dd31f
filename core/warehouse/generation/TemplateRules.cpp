#include "core/warehouse/generation/TemplateRules.h"

#include "core/sql/Cursor.h"

#include <QRegularExpression>

#include <algorithm>

namespace snowdesk {
namespace {

using sql::Token;
using sql::TokenKind;

bool isAnyOf(const Token& token, std::initializer_list<std::string_view> keywords)
{
    return std::ranges::any_of(keywords, [&](std::string_view keyword) { return token.is(keyword); });
}

QSet<qsizetype> tagsIn(QStringView text)
{
    static const QRegularExpression marker("SNOWDESK_TAG_([0-9]+)_");
    QSet<qsizetype> tags;
    for (const auto& match : marker.globalMatch(text.toString())) {
        tags.insert(match.captured(1).toLongLong());
    }
    return tags;
}

class TemplateInspection {
public:
    explicit TemplateInspection(const TemplateOutline& outline) : m_outline(outline) {}

    Result<TemplateTraits> run()
    {
        TRY(readTokens());
        if (m_tokens.isEmpty()) {
            return fail("The template holds no statement.", {}, m_outline.lines.first());
        }
        for (qsizetype index = 0; index < m_tokens.size(); ++index) {
            if (at(index + 1).is("AS") && at(index + 2).is('(')) {
                m_subqueries.append(sql::Cursor(at(index).text).name());
            } else if (at(index).is("WITH")) {
                m_subqueries.append(
                    sql::Cursor(at(index + (at(index + 1).is("RECURSIVE") ? 2 : 1)).text).name());
            }
        }
        for (qsizetype index = 0; index < m_tokens.size(); ++index) {
            TRY(checkStatement(index));
            TRY(checkQualified(index));
        }
        m_traits.terminated = m_tokens.last().is(';');
        return m_traits;
    }

private:
    Token at(qsizetype index) const { return m_tokens.value(index); }

    Status refuse(const Token& token, const QString& message, const QString& hint) const
    {
        return fail(message, hint, m_outline.lines.value(token.line - 1));
    }

    Status readTokens()
    {
        sql::Lexer lexer(m_outline.sql);
        for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
            if (!token.closed) {
                return refuse(token, "A string, name or comment opens here and never closes.", {});
            }
            if (token.kind == TokenKind::Comment) {
                m_traits.tagsInComments += tagsIn(token.text);
                continue;
            }
            if ((token.isString() || token.kind == TokenKind::QuotedName) && !tagsIn(token.text).isEmpty()) {
                return refuse(token, "A value stands inside quotes, but values arrive already quoted.",
                              "Move it out of them, and join strings with ||.");
            }
            m_traits.spansLines = m_traits.spansLines || token.text.contains('\n');
            m_tokens.append(token);
        }
        return {};
    }

    Status checkStatement(qsizetype index)
    {
        const Token token = at(index);
        if (token.is("CALLERS_WAREHOUSE")) {
            return refuse(token, "The procedure keeps callers_warehouse for itself.", "Use another name.");
        }
        if (index > 0 && !at(index - 1).is(';') &&
            !isAnyOf(at(index - 1), {"BEGIN", "THEN", "ELSE", "DO", "LOOP", "REPEAT"})) {
            return {};
        }
        if (token.is("RETURN")) {
            return refuse(token, "A template cannot RETURN: the caller's warehouse would not be restored.",
                          "Put the rest of it under an IF.");
        }
        if (token.is("USE")) {
            return refuse(token, "A template cannot USE: that would outlive the call.",
                          "Assign the warehouse to the table, and write names in full.");
        }
        m_traits.handlesErrors = m_traits.handlesErrors || token.is("EXCEPTION");
        m_traits.transaction = m_traits.transaction ||
                               (isAnyOf(token, {"BEGIN", "START"}) &&
                                (at(index + 1).is(';') || isAnyOf(at(index + 1), {"TRANSACTION", "WORK"})));
        return {};
    }

    bool introducesName(qsizetype index) const
    {
        const Token token = at(index);
        if (token.is("FROM")) {
            const bool extracts = at(index - 3).is("EXTRACT");
            return !extracts && !at(index + 2).is("OVER") && !at(index - 1).is("DISTINCT") &&
                   !at(index - 1).is('.');
        }
        if (token.is("INTO")) {
            return isAnyOf(at(index - 1), {"INSERT", "OVERWRITE", "MERGE", "COPY", "ALL", "THEN", "ELSE"});
        }
        return isAnyOf(token, {"JOIN", "USING", "UPDATE", "CALL", "TRUNCATE", "TABLE"}) &&
               !at(index - 1).is('.');
    }

    Status checkQualified(qsizetype index) const
    {
        const Token first = at(index + 1);
        if (!introducesName(index) ||
            isAnyOf(first, {"SET", "TABLE", "LATERAL", "VALUES", "IDENTIFIER", "IF"}) ||
            first.text.startsWith(u"SYSTEM$", Qt::CaseInsensitive)) {
            return {};
        }
        const QStringList name = sql::Cursor(QStringView(m_outline.sql).sliced(first.offset)).name();
        if (first.kind == TokenKind::End || name.isEmpty() || name.size() == 3 ||
            m_subqueries.contains(name) || !tagsIn(name.first()).isEmpty()) {
            return {};
        }
        return refuse(first,
                      name.join('.') + " is not a full name, so it would depend on the caller's schema.",
                      "Write DATABASE.SCHEMA.NAME, or start it with {{schema}} or {{database}}.");
    }

    const TemplateOutline& m_outline;
    QList<Token> m_tokens;
    QList<QStringList> m_subqueries;
    TemplateTraits m_traits;
};

} // namespace

Result<TemplateTraits> inspectTemplate(const TemplateOutline& outline)
{
    return TemplateInspection(outline).run();
}

} // namespace snowdesk
