#include "core/connector/script/SourceEdits.h"

#include <algorithm>

namespace snowdesk {

void SourceEdits::replace(const SourceFile& file, qsizetype begin, qsizetype end, const QString& text)
{
    const qsizetype firstLineEnd = file.text.indexOf('\n');
    const QString lineEnd = firstLineEnd > 0 && file.text[firstLineEnd - 1] == '\r' ? "\r\n" : "\n";
    auto& [source, splices] = m_changed[file.path];
    source = file;
    splices.append({begin, end, QString(text).replace("\r\n", "\n").replace('\n', lineEnd)});
}

void SourceEdits::replaceAll(const SourceFile& file, const QString& text)
{
    QStringView was = file.text;
    QStringView now = text;
    while (!was.isEmpty() && !now.isEmpty() &&
           (was.startsWith(u"\r\n") ? QChar('\n') : was.front()) == now.front()) {
        was = was.sliced(was.startsWith(u"\r\n") ? 2 : 1);
        now = now.sliced(1);
    }
    const qsizetype begin = file.text.size() - was.size();
    while (!was.isEmpty() && !now.isEmpty() && was.back() == now.back()) {
        was.chop(was.endsWith(u"\r\n") ? 2 : 1);
        now.chop(1);
    }
    replace(file, begin, begin + was.size(), now.toString());
}

void SourceEdits::create(const QString& path, const QString& text)
{
    m_wholeFiles.append({path, std::nullopt, text.toUtf8()});
}

void SourceEdits::remove(const SourceFile& file)
{
    m_wholeFiles.append({file.path, file.bytes, std::nullopt});
}

FileEdits SourceEdits::finish() const
{
    const QByteArray byteOrderMark = "\xEF\xBB\xBF";
    FileEdits edits;
    for (auto [file, splices] : m_changed) {
        std::ranges::stable_sort(splices, {},
                                 [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
        QString text;
        qsizetype copied = 0;
        for (const Splice& splice : splices) {
            text.append(QStringView(file.text).sliced(copied, std::max(splice.begin, copied) - copied));
            text += splice.text;
            copied = std::max(copied, splice.end);
        }
        text.append(QStringView(file.text).sliced(copied));
        if (text != file.text) {
            edits.append({file.path, file.bytes,
                          (file.bytes.startsWith(byteOrderMark) ? byteOrderMark : "") + text.toUtf8()});
        }
    }
    return edits + m_wholeFiles;
}

} // namespace snowdesk
