#include "core/base/FileEdit.h"

#include "core/base/Files.h"

#include <QFile>

#include <algorithm>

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
    : m_path(std::move(path)), m_digestBefore(digestOf(before)), m_digestAfter(digestOf(after))
{
    QByteArrayView from = before ? *before : QByteArrayView();
    QByteArrayView to = after ? *after : QByteArrayView();
    m_sameAtStart = std::ranges::mismatch(from, to).in1 - from.begin();
    from = from.sliced(m_sameAtStart);
    to = to.sliced(m_sameAtStart);
    m_sameAtEnd = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin();
    m_removed = compressed(from.chopped(m_sameAtEnd));
    m_inserted = compressed(to.chopped(m_sameAtEnd));
}

FileEdit FileEdit::reversed() const
{
    FileEdit edit = *this;
    std::swap(edit.m_digestBefore, edit.m_digestAfter);
    std::swap(edit.m_removed, edit.m_inserted);
    return edit;
}

Result<FileContent> FileEdit::preview() const
{
    TRY_LET(content, readUnchanged(m_path, m_digestBefore));
    if (m_digestAfter.isEmpty()) {
        return FileContent();
    }
    QByteArray bytes = std::move(content).value_or(QByteArray());
    bytes.replace(m_sameAtStart, bytes.size() - m_sameAtStart - m_sameAtEnd, qUncompress(m_inserted));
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
