#include "core/sql/Literals.h"

namespace snowdesk::sql {
namespace {

// Reads the escape whose backslash is just before `position`, and moves to its last character.
QChar unescape(QStringView text, qsizetype& position)
{
    const auto number = [&](qsizetype skip, qsizetype digits, int base) -> std::optional<QChar> {
        const QStringView written = text.mid(position + skip, digits);
        bool valid = false;
        const ushort code = written.toUShort(&valid, base);
        if (!valid || written.size() != digits || !written.front().isLetterOrNumber() ||
            !written.back().isLetterOrNumber()) {
            return std::nullopt;
        }
        position += skip + digits - 1;
        return QChar(code);
    };
    const QChar c = text[position];
    if (c == 'x' || c == 'u') {
        return number(1, c == 'x' ? 2 : 4, 16).value_or(c);
    }
    if (c.isDigit()) {
        return number(0, 3, 8).value_or(c == '0' ? QChar() : c);
    }
    const qsizetype control = QStringView(u"bfnrt").indexOf(c);
    return control < 0 ? c : QStringView(u"\b\f\n\r\t")[control];
}

} // namespace

QString quoteString(QStringView text)
{
    return '\'' + text.toString().replace('\\', "\\\\").replace('\'', "''").replace(QChar(), "\\x00") + '\'';
}

QString quoteStrings(const QStringList& values)
{
    QStringList quoted;
    for (const QString& value : values) {
        quoted.append(quoteString(value));
    }
    return '(' + quoted.join(", ") + ')';
}

QString quoteBody(QStringView text)
{
    if (text.contains(u"$$") || text.endsWith('$')) {
        return quoteString(text);
    }
    return "$$" + text.toString() + "$$";
}

QString stringValue(const Token& token)
{
    if (token.kind == TokenKind::DollarString) {
        return token.text.sliced(2).chopped(2).toString();
    }
    const QStringView text = token.text.sliced(1).chopped(1);
    QString value;
    value.reserve(text.size());
    qsizetype copied = 0;
    for (qsizetype position = 0; position < text.size(); ++position) {
        const QChar c = text[position];
        if (c == '\\' || c == '\'') {
            value += text.sliced(copied, position - copied);
            ++position;
            value += c == '\\' ? unescape(text, position) : c;
            copied = position + 1;
        }
    }
    return value += text.sliced(copied);
}

} // namespace snowdesk::sql
