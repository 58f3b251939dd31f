#include "core/connector/script/Templating.h"

#include "core/account/SecretSources.h"
#include "core/sql/Cursor.h"

#include <QRegularExpression>

namespace snowdesk::templating {
namespace {

using Text = std::optional<QString>;

bool isQuotedId(const QString& id)
{
    return id.size() > 1 && id.startsWith('"') && id.endsWith('"');
}

QString idToText(const QString& id)
{
    return isQuotedId(id) ? id.sliced(1).chopped(1).replace("\"\"", "\"") : id;
}

QString sanitizedId(QString text)
{
    static const QRegularExpression unfit("[^A-Za-z0-9_$]");
    text.remove(unfit);
    return text.isEmpty() || text.front().isDigit() || text.front() == '$' ? '_' + text : text;
}

QString userName(const QString& fallback)
{
    for (const char* variable : {"USER", "USERNAME", "LOGNAME"}) {
        if (!qEnvironmentVariableIsEmpty(variable)) {
            return qEnvironmentVariable(variable);
        }
    }
    return fallback;
}

Text callFunction(const QString& name, const QStringList& arguments)
{
    if (name == u"fn.concat_ids" || name == u"fn.str_to_id") {
        return concatIds(arguments);
    }
    if (name == u"fn.id_to_str") {
        return idToText(arguments.value(0));
    }
    if (name == u"fn.sanitize_id") {
        return sanitizedId(arguments.value(0));
    }
    return name == u"fn.get_username" ? Text(userName(arguments.value(0))) : std::nullopt;
}

// SQL's tokens serve: an expression has only words, strings, dots, commas and parentheses.
class TemplateFiller {
public:
    explicit TemplateFiller(const YAML::Node& document) : m_document(document) {}

    Text fill(const QString& text)
    {
        constexpr qsizetype longestTemplate = 4096;
        static const QRegularExpression tag("<%(.*?)%>", QRegularExpression::DotMatchesEverythingOption);
        if (text.size() > longestTemplate) {
            return std::nullopt;
        }
        QString result;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : tag.globalMatch(text)) {
            const Text value = evaluate(match.capturedView(1));
            if (!value) {
                return std::nullopt;
            }
            result += text.sliced(copied, match.capturedStart() - copied) + *value;
            copied = match.capturedEnd();
        }
        return result + text.sliced(copied);
    }

private:
    Text evaluate(QStringView expression)
    {
        sql::Cursor cursor(expression);
        Text value = --m_expressionsLeft < 0 ? std::nullopt : operand(cursor);
        while (value && cursor.accept('|')) {
            if (cursor.accept("LOWER")) {
                value = value->toLower();
            } else {
                value = cursor.accept("UPPER") ? Text(value->toUpper()) : std::nullopt;
            }
        }
        return cursor.atEnd() ? value : std::nullopt;
    }

    Text operand(sql::Cursor& cursor)
    {
        if (cursor.peek().kind == sql::TokenKind::QuotedName) {
            return idToText(cursor.take().text.toString());
        }
        if (cursor.peek().isString()) {
            return cursor.string();
        }
        QString name = cursor.take().text.toString();
        while (cursor.accept('.')) {
            name += '.' + cursor.take().text.toString();
        }
        const auto items = cursor.parenthesized();
        if (!items) {
            return name.startsWith("ctx.") ? lookUp(name.section('.', 1)) : std::nullopt;
        }
        QStringList arguments;
        for (const QStringView item : *items) {
            const Text argument = evaluate(item);
            if (!argument) {
                return std::nullopt;
            }
            arguments.append(*argument);
        }
        return callFunction(name, arguments);
    }

    Text lookUp(const QString& path)
    {
        if (const QByteArray variable = path.section('.', 1).toUtf8();
            path.startsWith("env.") && qEnvironmentVariableIsSet(variable)) {
            // A cloned project could otherwise print a secret, or send it as a name.
            const QString value = qEnvironmentVariable(variable);
            return isSecretVariable(QString::fromUtf8(variable), value) ? std::nullopt : Text(value);
        }
        const YAML::Node node = yaml::at(m_document, path);
        return node.IsScalar() ? fill(yaml::text(node)) : std::nullopt;
    }

    const YAML::Node& m_document;
    int m_expressionsLeft = 64; // variables may refer to one another in a circle
};

} // namespace

QString filled(const QString& text, const YAML::Node& document)
{
    return TemplateFiller(document).fill(text).value_or(text);
}

QString concatIds(const QStringList& parts)
{
    QString joined;
    for (const QString& part : parts) {
        joined += idToText(part);
    }
    const bool bare = joined == sanitizedId(joined) && std::ranges::none_of(parts, isQuotedId);
    return bare ? joined : '"' + joined.replace('"', "\"\"") + '"';
}

QString userSuffix()
{
    return sanitizedId(userName("unknown_user")).toLower();
}

} // namespace snowdesk::templating
