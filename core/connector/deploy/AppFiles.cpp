#include "core/connector/deploy/AppFiles.h"

#include <QCryptographicHash>
#include <QDateTime>

namespace snowdesk {

QString md5Hex(const QByteArray& bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex());
}

std::optional<QString> diffableText(const QByteArray& bytes)
{
    const auto text =
        bytes.size() > 16 * megabyte || bytes.contains('\0') ? fail("binary") : decodeText(bytes, {});
    return text ? std::optional(*text) : std::nullopt;
}

ContentSummary ContentSummary::of(const QByteArray& bytes)
{
    constexpr qsizetype partSize = 8 * megabyte;
    QByteArray partSums;
    for (qsizetype offset = 0; offset < bytes.size(); offset += partSize) {
        partSums += QCryptographicHash::hash(bytes.mid(offset, partSize), QCryptographicHash::Md5);
    }
    return {bytes.size(), md5Hex(bytes), md5Hex(partSums), diffableText(bytes)};
}

// Some file systems keep times in steps of two seconds.
AppFile::AppFile(const QString& source)
    : m_source(source), m_stamp(FileStamp::of(QFileInfo(source))),
      m_lastingStamp(QDateTime::currentMSecsSinceEpoch() - m_stamp.changedAt > 2000)
{
}

const Result<ContentSummary>& AppFile::content() const
{
    std::call_once(m_read, [this] {
        const auto bytes = readFile(m_source, largestAppFile);
        if (!bytes || !isAsOnDisk()) {
            m_content = bytes ? fail("The file changed after it was checked.", "Plan again.", {m_source})
                              : fail(bytes.error());
        } else {
            m_content = ContentSummary::of(*bytes);
        }
    });
    return m_content;
}

AppFiles filesOf(const Bundle& bundle, const AppFiles& earlier)
{
    AppFiles files;
    for (const auto& [path, source] : bundle.files.asKeyValueRange()) {
        const auto was = earlier.value(path);
        const bool same = was && was->source() == source && was->hasLastingStamp() && was->isAsOnDisk();
        files.insert(path, same ? was : std::make_shared<const AppFile>(source));
    }
    return files;
}

} // namespace snowdesk
