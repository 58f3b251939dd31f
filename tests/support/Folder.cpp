#include "tests/support/Folder.h"

#include "core/base/Files.h"
#include "tests/support/Test.h"

#include <QDirIterator>

namespace snowdesk::test {

Folder::Folder(const FileContents& files)
{
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        write(name, bytes);
    }
}

QString Folder::path(const QString& name) const
{
    return QDir::cleanPath(QDir(m_folder.path()).canonicalPath() + '/' + name);
}

void Folder::write(const QString& name, const QByteArray& bytes) const
{
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
}

QByteArray Folder::read(const QString& name) const
{
    return bytesOf(path(name));
}

FileContents contentsOf(const QString& folder)
{
    FileContents files;
    for (QDirIterator entries(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         entries.hasNext();) {
        const QString path = entries.next();
        files.insert(QDir(folder).relativeFilePath(path), bytesOf(path));
    }
    return files;
}

QByteArray bytesOf(const QString& path)
{
    return readFile(path, 256 * megabyte).value_or("(no such file)");
}

} // namespace snowdesk::test
