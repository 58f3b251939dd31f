#pragma once

#include "core/base/Result.h"

#include <QByteArray>
#include <QList>

#include <optional>

namespace snowdesk {

// A file's bytes, or nothing when it does not exist.
using FileContent = std::optional<QByteArray>;

// Empty for no file.
QByteArray digestOf(const FileContent& content);

// Fails if the file no longer has this digest.
Result<FileContent> readUnchanged(const QString& path, const QByteArray& digest);

// A change to one file that applies only to the content it was made from, and can be reversed exactly.
// It keeps just the lines that differ, compressed, so a long undo history of a large file stays small.
class FileEdit {
public:
    FileEdit(QString path, const FileContent& before, const FileContent& after);
    // For a large file, whose digest is known.
    FileEdit(QString path, const FileContent& before, QByteArray digestBefore, const FileContent& after);

    const QString& path() const { return m_path; }
    const QByteArray& digestAfter() const { return m_digestAfter; }
    bool changesNothing() const { return m_digestBefore == m_digestAfter; }
    FileEdit reversed() const;

    // What the file would hold afterwards. Fails if it no longer holds what the edit was made from.
    Result<FileContent> preview() const;

private:
    // In bytes, and in this order.
    struct Hunk {
        qsizetype kept = 0;
        qsizetype removed = 0;
        qsizetype inserted = 0;
    };

    QString m_path;
    QByteArray m_digestBefore;
    QByteArray m_digestAfter;
    QList<Hunk> m_hunks;
    QByteArray m_removed;
    QByteArray m_inserted;
};

// At most one edit for each file.
using FileEdits = QList<FileEdit>;

// Changes every file or none.
Status applyEdits(const FileEdits& edits);
FileEdits reversed(const FileEdits& edits);

} // namespace snowdesk
