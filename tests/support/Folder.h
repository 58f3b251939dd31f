#pragma once

#include <QMap>
#include <QTemporaryDir>

namespace snowdesk::test {

using FileContents = QMap<QString, QByteArray>; // by relative path

// A temporary folder that starts with the given files.
class Folder {
public:
    explicit Folder(const FileContents& files = {});

    QString path(const QString& name = {}) const;
    void write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;

private:
    QTemporaryDir m_folder;
};

// Every file under a folder.
FileContents contentsOf(const QString& folder);
QByteArray bytesOf(const QString& path);

} // namespace snowdesk::test
