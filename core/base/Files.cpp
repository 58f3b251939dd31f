#include "core/base/Files.h"

#include <QDateTime>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>
#include <QStringDecoder>

#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace snowdesk {

Result<QByteArray> readFile(const QString& path, qint64 sizeLimit)
{
    const QFileInfo info(path);
    if (!info.isFile()) {
        return fail(info.exists() ? "This is not a regular file." : "The file does not exist.", {}, {path});
    }
    if (info.size() > sizeLimit) {
        return fail(QString("The file is larger than the limit of %1 MB.").arg(sizeLimit / megabyte), {},
                    {path});
    }
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError) {
        return fail("The file cannot be read: " + file.errorString() + '.', {}, {path});
    }
    return bytes;
}

Result<QString> decodeText(const QByteArray& bytes, const QString& path)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError()) {
        const qsizetype line = QStringView(text).left(text.indexOf(QChar::ReplacementCharacter)).count('\n');
        return fail("The text is not valid UTF-8.", "Save the file as UTF-8.", {path, int(line) + 1});
    }
    return text;
}

Result<QByteArray> toUtf8(const QByteArray& bytes, const QString& path)
{
    if (!QStringConverter::encodingForData(bytes) && bytes.isValidUtf8()) {
        return bytes;
    }
    TRY_LET(text, decodeText(bytes, path));
    return text.toUtf8();
}

Result<QString> readText(const QString& path, qint64 sizeLimit)
{
    TRY_LET(bytes, readFile(path, sizeLimit));
    return decodeText(bytes, path);
}

Status writeFile(const QString& path, const QByteArray& bytes)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    // Without the flush, Qt 6.4 commits a file whose buffered end did not fit on the disk.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() ||
        !file.commit()) {
        return fail("The file cannot be saved: " + file.errorString() + '.', "It was left as it was.",
                    {path});
    }
    return {};
}

FileStamp FileStamp::of(const QFileInfo& file)
{
    return {file.size(), file.metadataChangeTime().toMSecsSinceEpoch()};
}

QByteArray resource(const QString& name)
{
    QFile file(":/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("The program was built without the resource %s", qPrintable(name));
    }
    return file.readAll();
}

QString dataPath(const QString& name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/snowdesk/" + name;
}

// Qt does not join a pool's threads, and OpenSSL's clean-up at exit would free what one that is still ending
// frees too. This has to come before any other use of OpenSSL.
[[maybe_unused]] static const int openSslKeptAtExit = OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);

QByteArray sha256Hex(const QByteArray& bytes)
{
    // OpenSSL uses the processor's SHA instructions, which Qt's own hash does not.
    QByteArray digest(SHA256_DIGEST_LENGTH, Qt::Uninitialized);
    SHA256(reinterpret_cast<const uchar*>(bytes.constData()), size_t(bytes.size()),
           reinterpret_cast<uchar*>(digest.data()));
    return digest.toHex();
}

QByteArray compressed(const QByteArray& bytes)
{
    QByteArray small = qCompress(bytes, 1);
    small.squeeze();
    return small;
}

QString projectKey(const QString& root)
{
    return QString::fromLatin1(sha256Hex(root.toUtf8()).left(16));
}

} // namespace snowdesk
