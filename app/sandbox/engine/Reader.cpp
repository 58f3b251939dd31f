#include "app/sandbox/engine/Reader.h"

#include "core/sql/Names.h"

namespace snowdesk::sandbox {

void Reader::unexpected() const
{
    const qsizetype position = peek().offset - m_source.first(peek().offset).lastIndexOf('\n') - 1;
    refuseCompilation(1003, "42000",
                      QString("syntax error line %1 at position %2 unexpected '%3'.")
                          .arg(QString::number(peek().line), QString::number(position),
                               atEnd() ? u"<EOF>" : peek().text.left(60)));
}

void Reader::expectEnd() const
{
    if (!atEnd()) {
        unexpected();
    }
}

bool Reader::acceptOperator(QStringView symbols)
{
    if (peek().kind != sql::TokenKind::Symbol || !rest().startsWith(symbols)) {
        return false;
    }
    for (qsizetype taken = 0; taken < symbols.size(); ++taken) {
        take();
    }
    return true;
}

QString Reader::identifier()
{
    const sql::Token token = peek();
    const bool plain =
        token.kind == sql::TokenKind::Word && sql::isPlainName(token.text.toString().toUpper());
    if (!plain && token.kind != sql::TokenKind::QuotedName) {
        unexpected();
    }
    return parsed(sql::parseName(take().text)).first();
}

QStringList Reader::dottedName()
{
    QStringList parts;
    do {
        parts.append(identifier());
    } while (accept('.'));
    return parts;
}

QString Reader::literal()
{
    const std::optional<QString> text = string();
    if (!text) {
        unexpected();
    }
    return *text;
}

qint64 Reader::integer()
{
    bool valid = false;
    const qint64 value = peek().text.toLongLong(&valid);
    if (!valid) {
        unexpected();
    }
    take();
    return value;
}

QList<QStringView> Reader::list()
{
    const auto items = parenthesized();
    if (!items) {
        unexpected();
    }
    return *items;
}

QString Reader::takeRest()
{
    if (atEnd()) {
        unexpected();
    }
    QString text = rest().toString();
    while (!atEnd()) {
        take();
    }
    return text;
}

QString Reader::dataType()
{
    static const Properties defaultSizes = {
        {"VARCHAR", "16777216"}, {"NUMBER", "38,0"},     {"BINARY", "8388608"}, {"TIME", "9"},
        {"TIMESTAMP_NTZ", "9"},  {"TIMESTAMP_LTZ", "9"}, {"TIMESTAMP_TZ", "9"}, {"FLOAT", ""},
        {"BOOLEAN", ""},         {"DATE", ""},           {"VARIANT", ""},       {"OBJECT", ""},
        {"ARRAY", ""},           {"GEOGRAPHY", ""}};
    if (accept("VECTOR")) {
        expect('(');
        const QString element = accept("INT") ? "INT" : "FLOAT";
        if (element == "FLOAT") {
            expect("FLOAT");
        }
        expect(',');
        const qint64 dimension = integer();
        expect(')');
        return QString("VECTOR(%1, %2)").arg(element).arg(dimension);
    }
    const QString name = sql::canonicalType(rest());
    if (!defaultSizes.contains(name)) {
        refuseCompilation(2040, "42601", QString("Unsupported data type '%1'.").arg(name));
    }
    take();
    accept("PRECISION") || accept("VARYING");
    QString size = defaultSizes[name];
    if (accept('(')) {
        size = QString::number(integer());
        if (name == "NUMBER") {
            size += ',' + QString::number(accept(',') ? integer() : 0);
        }
        expect(')');
    }
    accept("WITH LOCAL TIME ZONE") || accept("WITH TIME ZONE") || accept("WITHOUT TIME ZONE");
    return size.isEmpty() ? name : name + '(' + size + ')';
}

QString Reader::optionValue()
{
    const qsizetype start = peek().offset;
    if (peek().isString()) {
        return literal();
    }
    if (peek().kind == sql::TokenKind::Number) {
        return take().text.toString();
    }
    if (parenthesized()) {
        return since(start).toString();
    }
    const QStringList parts = name();
    if (parts.isEmpty()) {
        unexpected();
    }
    return parts.size() == 1 ? parts.first() : sql::quoteName(parts);
}

Properties Reader::options(const QString& allowed)
{
    Properties values;
    for (Reader ahead = *this; ahead.take().kind == sql::TokenKind::Word && ahead.accept('=');
         ahead = *this) {
        const QString key = peek().text.toString().toLower();
        if (!allowed.split(' ').contains(key)) {
            refuseCompilation(1420, "22023", QString("invalid property '%1'").arg(key.toUpper()));
        }
        *this = ahead;
        values.insert(key, optionValue());
        accept(',');
    }
    return values;
}

QRegularExpression likePattern(const QString& pattern, Qt::CaseSensitivity sensitivity)
{
    QString expression;
    bool escaped = false;
    for (const QChar c : pattern) {
        const bool plain = std::exchange(escaped, !escaped && c == '\\');
        if (!plain && (c == '%' || c == '_')) {
            expression += c == '%' ? ".*" : ".";
        } else if (!escaped) {
            expression += c.isSurrogate() ? QString(c) : QRegularExpression::escape(QString(c));
        }
    }
    return QRegularExpression((sensitivity == Qt::CaseSensitive ? "(?s)" : "(?si)") +
                              QRegularExpression::anchoredPattern(expression));
}

} // namespace snowdesk::sandbox
