#include "app/cli/Output.h"

#include <atomic>
#include <cerrno>
#include <cstdio>

namespace snowdesk::cli {
namespace {

// Names and messages come from files and accounts, and must not be able to drive the terminal.
QString printable(QString text, QStringView allowed)
{
    for (QChar& c : text) {
        if (c.category() == QChar::Other_Control && !allowed.contains(c)) {
            c = QChar::ReplacementCharacter;
        }
    }
    return text;
}

std::atomic_bool outputClosed = false;

void writeLine(std::FILE* stream, const QByteArray& bytes)
{
    std::fwrite(bytes.constData(), 1, size_t(bytes.size()), stream);
    std::fputc('\n', stream);
    std::fflush(stream);
    // A reader that stops early, as head does, has all that it wants.
    if (std::ferror(stream) != 0 && errno == EPIPE) {
        std::clearerr(stream);
        outputClosed = outputClosed || stream == stdout;
    }
}

} // namespace

bool readerHasGone()
{
    return outputClosed;
}

void printLine(const QString& text)
{
    writeLine(stdout, printable(text, u"\n\t").toUtf8());
}

void printVerbatim(const QString& text)
{
    writeLine(stdout, text.toUtf8());
}

void printJson(const Json& value)
{
    writeLine(stdout, toBytes(value));
}

void printTable(const QStringList& headers, const QList<QStringList>& rows)
{
    const QList<QStringList> all = QList<QStringList>{headers} + rows;
    QList<qsizetype> widths(headers.size());
    for (const QStringList& row : all) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    QStringList lines;
    for (const QStringList& row : all) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            line +=
                printable(row[column].isEmpty() ? "-" : row[column], {}).leftJustified(widths[column] + 2);
        }
        lines.append(line.trimmed());
    }
    writeLine(stdout, lines.join('\n').toUtf8());
}

void tell(const QString& text)
{
    writeLine(stderr, printable(text, u"\n\t").toUtf8());
}

QString diagnosticLine(const Diagnostic& diagnostic)
{
    Error error = diagnostic.error();
    error.message.prepend(severityName(diagnostic.severity) + ": ");
    return error.text() + " [" + diagnostic.code + ']';
}

Json diagnosticsJson(const Diagnostics& diagnostics)
{
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        list.push_back({{"code", diagnostic.code},
                        {"severity", severityName(diagnostic.severity)},
                        {"object", orNull(diagnostic.object)},
                        {"file", orNull(diagnostic.place.file)},
                        {"line", diagnostic.place.line > 0 ? Json(diagnostic.place.line) : Json()},
                        {"message", diagnostic.message},
                        {"hint", orNull(diagnostic.hint)}});
    }
    return list;
}

Exit exitFor(const Diagnostics& diagnostics)
{
    return hasErrors(diagnostics) ? Exit::Failure : Exit::Success;
}

Exit tellDiagnostics(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        tell(diagnosticLine(diagnostic));
    }
    return exitFor(diagnostics);
}

Json orNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

Exit wrongCall(const QString& message)
{
    tell(message + "\nRun with --help for more information.");
    return Exit::WrongCall;
}

} // namespace snowdesk::cli
