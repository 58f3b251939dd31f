#include "core/connector/ScriptEdits.h"

#include "core/sql/Lexer.h"

#include <algorithm>

namespace snowdesk {
namespace {

QString lineEndOf(const QString& text)
{
    const qsizetype first = text.indexOf('\n');
    return first > 0 && text[first - 1] == '\r' ? "\r\n" : "\n";
}

FileEdit rewrite(const ScriptFile& file, const QString& text)
{
    const QByteArray byteOrderMark = "\xEF\xBB\xBF";
    return {file.path, file.bytes,
            (file.bytes.startsWith(byteOrderMark) ? byteOrderMark : "") + text.toUtf8()};
}

// A comment on the rest of a statement's line stays with that statement.
qsizetype pastTrailingComment(const QString& text, qsizetype position)
{
    const sql::Token next = sql::Lexer(QStringView(text).sliced(position)).next();
    return next.kind == sql::TokenKind::Comment && next.line == 1 ? position + next.end() : position;
}

// Where the line ends that separate a statement from the text before it begin, up to `lines` of them.
qsizetype beforeLineEnds(const QString& text, qsizetype position, int lines)
{
    for (; lines > 0 && QStringView(text).first(position).endsWith('\n'); --lines) {
        position -= QStringView(text).first(position).endsWith(u"\r\n") ? 2 : 1;
    }
    return position;
}

bool startsWithLineEnd(QStringView text)
{
    return text.isEmpty() || text.front() == '\n' || text.front() == '\r';
}

bool endsInLineComment(QStringView text)
{
    sql::Lexer lexer(text.sliced(text.lastIndexOf('\n') + 1));
    sql::Token last;
    for (sql::Token token = lexer.next(); token.kind != sql::TokenKind::End; token = lexer.next()) {
        last = token;
    }
    return last.kind == sql::TokenKind::Comment && !last.text.startsWith(u"/*");
}

qsizetype removeStatement(QString& text, const Span& span, int linesBefore)
{
    qsizetype begin = beforeLineEnds(text, span.begin, linesBefore);
    // What follows on this line must not be pulled up into a comment.
    if (!startsWithLineEnd(QStringView(text).sliced(span.end)) &&
        endsInLineComment(QStringView(text).first(begin))) {
        begin = span.begin;
    }
    text.remove(begin, span.end - begin);
    return begin;
}

} // namespace

FileEdit insertStatements(const ScriptFile& file, const Span& anchor, const QStringList& statements)
{
    const QString block = "\n\n" + statements.join(";\n");
    if (!anchor.terminated()) {
        return replaceText(file, anchor.end, anchor.end, ';' + block);
    }
    const qsizetype position = pastTrailingComment(file.text, anchor.end);
    return replaceText(file, position, position, block + ';');
}

FileEdit replaceText(const ScriptFile& file, qsizetype begin, qsizetype end, const QString& text)
{
    const QString inserted = QString(text).replace("\r\n", "\n").replace('\n', lineEndOf(file.text));
    return rewrite(file, QString(file.text).replace(begin, end - begin, inserted));
}

FileEdit removeStatements(const ScriptFile& file, QList<QList<Span>> groups)
{
    // From the end of the file backwards, so that the remaining spans stay true.
    std::ranges::sort(groups, std::greater(), [](const QList<Span>& group) { return group.first().begin; });
    QString text = file.text;
    for (const QList<Span>& group : groups) {
        qsizetype removedAt = 0;
        for (qsizetype index = group.size() - 1; index >= 0; --index) {
            removedAt = removeStatement(text, group[index], index == 0 ? 2 : 1);
        }
        // A file that ended without a semicolon still does.
        if (!group.last().terminated() && removedAt > 0 && text[removedAt - 1] == ';') {
            text.remove(removedAt - 1, 1);
        }
    }
    return rewrite(file, text);
}

} // namespace snowdesk
