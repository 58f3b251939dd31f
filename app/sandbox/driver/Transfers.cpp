#include "app/sandbox/driver/Transfers.h"

#include "app/sandbox/driver/Settings.h"
#include "core/base/Files.h"

#include <QDir>

#include <zlib.h>

namespace snowdesk::sandbox::driver {
namespace {

constexpr qint64 largestFile = 1024 * megabyte;

Status writeCompressed(const QString& path, const QByteArray& bytes)
{
    gzFile file = gzopen(QFile::encodeName(path), "wb");
    const bool written = gzwrite(file, bytes.constData(), unsigned(bytes.size())) == bytes.size();
    return gzclose(file) == Z_OK && written ? Status() : fail("The file cannot be written.", {}, {path});
}

QFileInfoList matchingSources(const QFileInfo& source)
{
    if (source.fileName().contains('*') || source.fileName().contains('?')) {
        return source.dir().entryInfoList({source.fileName()}, QDir::Files | QDir::CaseSensitive);
    }
    return source.isFile() ? QFileInfoList{source} : QFileInfoList();
}

} // namespace

Result<Table> upload(const QString& source, const QString& stageFolder, bool compress, bool overwrite)
{
    Table table{{{"source"},
                 {"target"},
                 {"source_size", "fixed"},
                 {"target_size", "fixed"},
                 {"source_compression"},
                 {"target_compression"},
                 {"status"},
                 {"message"}}};
    for (const QFileInfo& file : matchingSources(QFileInfo(source))) {
        const bool compressed = file.suffix() == "gz";
        const bool compresses = compress && !compressed;
        const QString name = file.fileName() + (compresses ? ".gz" : "");
        const QString target = stageFolder + '/' + name;
        const bool skipped = !overwrite && QFile::exists(target);
        if (!skipped) {
            TRY_LET(bytes, readFile(file.filePath(), largestFile));
            TRY(compresses ? writeCompressed(target, bytes) : writeFile(target, bytes));
        }
        table.rows.append({file.fileName(), name, QString::number(file.size()),
                           QString::number(skipped ? 0 : QFileInfo(target).size()),
                           compressed ? "GZIP" : "NONE", compressed || compresses ? "GZIP" : "NONE",
                           skipped ? "SKIPPED" : "UPLOADED", ""});
    }
    if (table.rows.isEmpty()) {
        return failWith("HY000", "File does not exist: " + source, 253006);
    }
    return table;
}

Result<Table> download(const QString& stageFolder, const QStringList& files, const QString& localFolder)
{
    if (!QFileInfo(localFolder).isDir()) {
        return failWith("HY000", "The local path is not a directory: " + localFolder, 253004);
    }
    Table table{{{"file"}, {"size", "fixed"}, {"status"}, {"message"}}};
    for (const QString& file : files) {
        TRY_LET(bytes, readFile(stageFolder + '/' + file, largestFile));
        TRY(writeFile(localFolder + '/' + file.section('/', -1), bytes));
        table.rows.append({file, QString::number(bytes.size()), "DOWNLOADED", ""});
    }
    return table;
}

} // namespace snowdesk::sandbox::driver
