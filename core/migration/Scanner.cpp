#include "core/migration/Scanner.h"

#include "core/account/AccountErrors.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/migration/BuildFiles.h"
#include "core/migration/ClassicUses.h"

#include <QDirIterator>
#include <QStringDecoder>

namespace snowdesk::migration {
namespace {

constexpr qint64 largestSource = 8 * megabyte;
constexpr qsizetype mostFiles = 500'000;

bool isSource(const QString& path)
{
    return endsWithAny(path, {".java", ".kt", ".scala", ".groovy"});
}

// "build" and "target" are output only beside a build file: elsewhere they may be packages.
bool isBuildOutput(const QFileInfo& folder)
{
    const bool named = folder.fileName() == u"build" || folder.fileName() == u"target";
    return named && std::ranges::any_of(folder.dir().entryList(QDir::Files), isBuildFile);
}

// Hidden folders are left out, and links to folders are not followed.
Result<QStringList> listSources(const QString& root, const std::stop_token& stop)
{
    QStringList files;
    for (QStringList folders = {root}; !folders.isEmpty();) {
        if (stop.stop_requested()) {
            return fail(cancelled());
        }
        const QString folder = folders.takeLast();
        if (!QFileInfo(folder).isReadable()) {
            return fail("The folder cannot be read.", {}, {folder});
        }
        for (QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot);
             entries.hasNext();) {
            const QFileInfo entry = entries.nextFileInfo();
            if (entry.isDir() && !entry.isSymLink() && !isBuildOutput(entry)) {
                folders.append(entry.filePath());
            } else if (entry.isFile() && (isSource(entry.fileName()) || isBuildFile(entry.fileName()))) {
                files.append(entry.filePath());
            }
        }
        if (files.size() > mostFiles) {
            return fail("The folder holds more than 500,000 source files.", "Choose one inside it.", {root});
        }
    }
    files.sort();
    return files;
}

// All that is looked for is ASCII, so a comment in another encoding does no harm, and is not refused.
Result<QString> readSource(const QString& path)
{
    TRY_LET(bytes, readFile(path, largestSource));
    QString text =
        QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

ClassicMembers membersIn(const QString& path)
{
    return isSource(path) ? classicMembers(readSource(path).value_or(QString())) : ClassicMembers();
}

QList<Finding> findingsIn(const QString& path, const MembersByClass& classes)
{
    const auto text = readSource(path);
    if (!text) {
        return {{{}, "unread", "Not scanned", text.error().message}};
    }
    return isSource(path) ? classicUses(*text, classes) : classicDependencies(path, *text);
}

} // namespace

Result<Scan> scanFolder(const QString& folder, const std::stop_token& stop, Meter* meter)
{
    const QDir root(QFileInfo(folder).canonicalFilePath());
    if (!QFileInfo(folder).isDir()) {
        return fail("There is no such folder.", {}, {folder});
    }
    TRY_LET(paths, listSources(root.path(), stop));
    // Each of the two passes reads a file afresh, so that memory does not grow with the folder.
    const auto eachFile = [&](const auto& read) {
        return mapParallel(paths, QThread::idealThreadCount(),
                           [&](const QString& path) -> Result<decltype(read(path))> {
                               if (stop.stop_requested()) {
                                   return fail(cancelled());
                               }
                               if (meter) {
                                   meter->total = 2 * paths.size();
                                   ++meter->done;
                               }
                               return read(path);
                           });
    };

    TRY_LET(members, eachFile(membersIn));
    MembersByClass classes;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (!members[index].isEmpty()) {
            classes[QFileInfo(paths[index]).baseName()].insert(members[index]);
        }
    }
    TRY_LET(found, eachFile([&](const QString& path) { return findingsIn(path, classes); }));
    Scan scan{root.path(), paths.size()};
    for (qsizetype index = 0; index < paths.size(); ++index) {
        for (Finding& finding : found[index]) {
            finding.place.file = root.relativeFilePath(paths[index]);
            scan.findings.append(finding);
        }
    }
    return scan;
}

} // namespace snowdesk::migration
