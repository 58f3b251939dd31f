#pragma once

#include "core/base/Result.h"

#include <QByteArray>
#include <QFileInfo>
#include <QHash>

namespace snowdesk {

constexpr qint64 megabyte = qint64(1024) * 1024;

// Refuses a file above `sizeLimit` before reading any of it.
Result<QByteArray> readFile(const QString& path, qint64 sizeLimit);

// UTF-8, or the encoding that a byte order mark names. The mark is dropped; `path` is for the error.
Result<QString> decodeText(const QByteArray& bytes, const QString& path);

// As decodeText, but in UTF-8. Bytes that are so already are not copied.
Result<QByteArray> toUtf8(const QByteArray& bytes, const QString& path);

Result<QString> readText(const QString& path, qint64 sizeLimit);

// Leaves either the old content or the new, whatever happens. Creates missing folders.
Status writeFile(const QString& path, const QByteArray& bytes);

// Changes whenever the file does, unless that is within a tick of the file system's clock.
struct FileStamp {
    qint64 size = 0;
    qint64 changedAt = 0; // in milliseconds since the epoch

    static FileStamp of(const QFileInfo& file);
    bool operator==(const FileStamp&) const = default;
};
using FileStamps = QHash<QString, FileStamp>; // by path

// A file compiled into the program, such as "templates/hub.sql".
QByteArray resource(const QString& name);

// A folder for caches and history under the user's data directory. Not created until written to.
QString dataPath(const QString& name);

QByteArray sha256Hex(const QByteArray& bytes);

// As qCompress at its quickest, without the spare capacity.
QByteArray compressed(const QByteArray& bytes);

// Stands for a project's folder in the names of settings, locks and drafts.
QString projectKey(const QString& root);

} // namespace snowdesk
