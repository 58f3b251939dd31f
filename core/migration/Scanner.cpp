#include "core/migration/Scanner.h"

#include "core/account/AccountErrors.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/migration/BuildFiles.h"
#include "core/migration/ClassicUses.h"

#include <QDirIterator>

namespace snowdesk::migration {
namespace {

constexpr qint64 largestSource = 8 * megabyte;
constexpr qsizetype mostFiles = 500'000;

struct SourceFile {
    QString path;
    QString text; // kept only if it may use the classic SDK
    ClassicMembers members;
    QList<Finding> findings;
};

bool isSource(const QString& name)
{
    return name.endsWith(".java") || name.endsWith(".kt") || name.endsWith(".scala");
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
    for (QStringList folders = {root}; !folders.isEmpty() && !stop.stop_requested();) {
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

SourceFile readSource(const QString& path)
{
    SourceFile file{path};
    const auto bytes = readFile(path, largestSource);
    if (!bytes) {
        file.findings = {{{}, "unread", "Not scanned", bytes.error().message}};
    } else if (!isSource(path)) {
        file.findings = classicDependencies(path, *bytes);
    } else if (mayUseClassicSdk(*bytes)) {
        // All that is looked for is ASCII, so a comment in another encoding does no harm.
        file.text = QString::fromUtf8(*bytes);
        file.members = classicMembers(file.text);
    }
    return file;
}

} // namespace

Result<Scan> scanFolder(const QString& folder, const std::stop_token& stop)
{
    const QDir root(QFileInfo(folder).canonicalFilePath());
    if (!QFileInfo(folder).isDir()) {
        return fail("There is no such folder.", {}, {folder});
    }
    TRY_LET(paths, listSources(root.path(), stop));
    const int threads = QThread::idealThreadCount();
    TRY_LET(files, mapParallel(paths, threads, [&](const QString& path) -> Result<SourceFile> {
                return stop.stop_requested() ? SourceFile() : readSource(path);
            }));

    MembersByClass members;
    for (const SourceFile& file : files) {
        if (!file.members.isEmpty()) {
            members[QFileInfo(file.path).baseName()].insert(file.members);
        }
    }
    TRY_LET(found, mapParallel(files, threads, [&](const SourceFile& file) -> Result<QList<Finding>> {
                QList<Finding> findings = file.findings + classicUses(file.text, members);
                for (Finding& finding : findings) {
                    finding.place.file = file.path.sliced(root.path().size() + (root.isRoot() ? 0 : 1));
                }
                return findings;
            }));
    if (stop.stop_requested()) {
        return fail(cancelled());
    }
    Scan scan{root.path(), files.size()};
    for (const QList<Finding>& findings : found) {
        scan.findings += findings;
    }
    return scan;
}

} // namespace snowdesk::migration
