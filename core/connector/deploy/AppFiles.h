#pragma once

#include "core/base/Files.h"
#include "core/connector/script/Bundle.h"

#include <memory>
#include <mutex>

namespace snowdesk {

constexpr qint64 largestAppFile = qint64(1) << 30;

QString md5Hex(const QByteArray& bytes);

// A file's content for a diff, or nothing for a binary file or one over 16 MB.
std::optional<QString> diffableText(const QByteArray& bytes);

// What a deploy must know of a file's bytes.
struct ContentSummary {
    qint64 size = 0;
    QString md5;
    QString md5OfParts;          // as a stage sums a large file
    std::optional<QString> text; // see diffableText

    static ContentSummary of(const QByteArray& bytes);
};

// A file of the app as it was when the project was read. Its bytes are read when first needed, and once.
class AppFile {
public:
    explicit AppFile(const QString& source);

    const QString& source() const { return m_source; }
    bool isAsOnDisk() const { return FileStamp::of(QFileInfo(m_source)) == m_stamp; }
    // Whether any change since would show in its stamp.
    bool hasLastingStamp() const { return m_lastingStamp; }
    // Fails if it has changed since, because what is uploaded must be what was checked.
    const Result<ContentSummary>& content() const;

private:
    QString m_source;
    FileStamp m_stamp;
    bool m_lastingStamp;
    mutable std::once_flag m_read;
    mutable Result<ContentSummary> m_content;
};

// By the path inside the app.
using AppFiles = QMap<QString, std::shared_ptr<const AppFile>>;

// Takes over those of `earlier` that have not changed.
AppFiles filesOf(const Bundle& bundle, const AppFiles& earlier);

} // namespace snowdesk
