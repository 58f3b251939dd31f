#include "core/base/FileEdit.h"

#include "core/base/Files.h"

#include <QFile>
#include <QSet>

#include <future>

namespace snowdesk {
namespace {

constexpr qint64 largestEditedFile = 512 * megabyte;

Status store(const QString& path, const FileContent& content)
{
    if (content) {
        return writeFile(path, *content);
    }
    QFile file(path);
    if (!file.remove()) {
        return fail("The file cannot be removed: " + file.errorString() + '.', {}, {path});
    }
    return {};
}

// With their line ends.
QList<QByteArrayView> linesOf(const FileContent& content)
{
    QList<QByteArrayView> lines;
    for (QByteArrayView left = content ? *content : QByteArrayView(); !left.isEmpty();) {
        const qsizetype end = left.indexOf('\n');
        left = left.sliced(lines.emplace_back(end < 0 ? left : left.first(end + 1)).size());
    }
    return lines;
}

} // namespace

QByteArray digestOf(const FileContent& content)
{
    return content ? sha256Hex(*content) : QByteArray();
}

Result<FileContent> readUnchanged(const QString& path, const QByteArray& digest)
{
    FileContent content;
    if (QFile::exists(path)) {
        TRY_LET(bytes, readFile(path, largestEditedFile));
        content = std::move(bytes);
    }
    if (digestOf(content) != digest) {
        return fail("The file changed on disk since Snowdesk read it, so it was left alone.",
                    "Reload the project and try again.", {path});
    }
    return content;
}

FileEdit::FileEdit(QString path, const FileContent& before, const FileContent& after)
    : FileEdit(std::move(path), before, digestOf(before), after)
{
}

FileEdit::FileEdit(QString path, const FileContent& before, QByteArray digestBefore, const FileContent& after)
    : m_path(std::move(path)), m_digestBefore(std::move(digestBefore))
{
    auto digesting = std::async(std::launch::async, digestOf, after);
    const QList<QByteArrayView> from = linesOf(before);
    const QList<QByteArrayView> to = linesOf(after);
    const qsizetype head = std::ranges::mismatch(from, to).in1 - from.begin();
    const qsizetype tail =
        std::mismatch(from.rbegin(), from.rend() - head, to.rbegin(), to.rend() - head).first - from.rbegin();
    const QSet<QByteArrayView> inFrom(from.begin() + head, from.end() - std::max<qsizetype>(tail - 1, 0));
    const QSet<QByteArrayView> inTo(to.begin() + head, to.end() - std::max<qsizetype>(tail - 1, 0));
    // One pass, which need not find the shortest edit.
    for (qsizetype old = 0, next = 0; old < from.size() || next < to.size();) {
        Hunk hunk;
        for (; old < from.size() && next < to.size() && from[old] == to[next]; ++old, ++next) {
            hunk.kept += from[old].size();
        }
        const bool onlyInserts =
            next < to.size() && !inFrom.contains(to[next]) && inTo.contains(from.value(old));
        const bool onlyRemoves =
            old < from.size() && !inTo.contains(from[old]) && inFrom.contains(to.value(next));
        if (old < from.size() && !onlyInserts) {
            hunk.removed = from[old].size();
            m_removed += from[old++];
        }
        if (next < to.size() && !onlyRemoves) {
            hunk.inserted = to[next].size();
            m_inserted += to[next++];
        }
        m_hunks.append(hunk);
    }
    m_removed = compressed(m_removed);
    m_inserted = compressed(m_inserted);
    m_digestAfter = digesting.get();
}

FileEdit FileEdit::reversed() const
{
    FileEdit edit = *this;
    std::swap(edit.m_digestBefore, edit.m_digestAfter);
    std::swap(edit.m_removed, edit.m_inserted);
    for (Hunk& hunk : edit.m_hunks) {
        std::swap(hunk.removed, hunk.inserted);
    }
    return edit;
}

Result<FileContent> FileEdit::preview() const
{
    TRY_LET(content, readUnchanged(m_path, m_digestBefore));
    if (m_digestAfter.isEmpty()) {
        return FileContent();
    }
    const QByteArray insertions = qUncompress(m_inserted);
    QByteArrayView old = content ? *content : QByteArrayView();
    QByteArrayView inserted = insertions;
    QByteArray bytes;
    bytes.reserve(old.size() + inserted.size());
    for (const Hunk& hunk : m_hunks) {
        bytes.append(old.first(hunk.kept)).append(inserted.first(hunk.inserted));
        old = old.sliced(hunk.kept + hunk.removed);
        inserted = inserted.sliced(hunk.inserted);
    }
    return FileContent(std::move(bytes));
}

Status applyEdits(const FileEdits& edits)
{
    FileEdits effective = edits;
    effective.removeIf([](const FileEdit& edit) { return edit.changesNothing(); });
    QList<FileContent> contents;
    for (const FileEdit& edit : effective) {
        TRY_LET(content, edit.preview());
        contents.append(std::move(content));
    }
    for (qsizetype index = 0; index < effective.size(); ++index) {
        if (Status stored = store(effective[index].path(), contents[index]); !stored) {
            if (index > 0 && !applyEdits(reversed(effective.first(index)))) {
                stored.error().hint = "Other files of this edit were saved and could not be put back.";
            }
            return stored;
        }
    }
    return {};
}

FileEdits reversed(const FileEdits& edits)
{
    FileEdits opposite;
    for (const FileEdit& edit : edits) {
        opposite.prepend(edit.reversed());
    }
    return opposite;
}

} // namespace snowdesk
