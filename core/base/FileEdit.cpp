#include "core/base/FileEdit.h"

#include "core/base/Files.h"

#include <QFile>

#include <algorithm>

namespace snowdesk {
namespace {

constexpr qint64 largestEditedFile = 512 * megabyte;

QByteArray digestOf(const FileContent& content)
{
    return content ? sha256Hex(*content) : QByteArray();
}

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

FileEdit::FileEdit(QString path, const FileContent& before, const FileContent& after)
    : m_path(std::move(path)), m_digestBefore(digestOf(before)), m_digestAfter(digestOf(after))
{
    const QByteArray from = before.value_or(QByteArray());
    const QByteArray to = after.value_or(QByteArray());
    m_offset = std::ranges::mismatch(from, to).in1 - from.begin();
    const qsizetype sameAtEnd =
        std::mismatch(from.rbegin(), from.rend() - m_offset, to.rbegin(), to.rend() - m_offset).first -
        from.rbegin();
    m_removed = from.sliced(m_offset, from.size() - m_offset - sameAtEnd);
    m_inserted = to.sliced(m_offset, to.size() - m_offset - sameAtEnd);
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
    FileContent content;
    if (QFile::exists(m_path)) {
        TRY_LET(bytes, readFile(m_path, largestEditedFile));
        content = std::move(bytes);
    }
    if (digestOf(content) != m_digestBefore) {
        return fail("The file changed on disk since Snowdesk read it, so it was left alone.",
                    "Reload the project and try again.", {m_path});
    }
    if (m_digestAfter.isEmpty()) {
        return FileContent();
    }
    return FileContent(
        std::move(content).value_or(QByteArray()).replace(m_offset, m_removed.size(), m_inserted));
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
