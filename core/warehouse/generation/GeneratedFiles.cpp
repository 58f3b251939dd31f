#include "core/warehouse/generation/GeneratedFiles.h"

#include "core/base/Files.h"
#include "core/base/Seal.h"
#include "core/base/Text.h"
#include "core/sql/Splitter.h"

#include <QDirIterator>

namespace snowdesk {
namespace {

constexpr qint64 largestGeneratedFile = 64 * megabyte;

// Dots are encoded too, so that a schema named ".." stays inside the folder.
QString folderName(const QString& name)
{
    constexpr qsizetype longestFileName = 255;
    const QByteArray encoded = name.toUtf8().toPercentEncoding("$ ", ".~");
    return QString::fromLatin1(encoded.size() <= longestFileName
                                   ? encoded
                                   : QByteArray(encoded.first(200) + '~' + sha256Hex(encoded).first(16)));
}

// Whether `text` is exactly what Snowdesk would write for the sealed body inside it.
bool isUntouched(QString text)
{
    text.replace("\r\n", "\n");
    const auto procedure = sql::parseProcedure(sql::split(text).statements.value(0).text);
    return procedure && checkSeal(procedure->body.value_or(QString())) == Seal::Intact &&
           procedure->executeAs == u"CALLER" && procedure->copyGrants &&
           procedure->sql() + ';' == text.trimmed();
}

// Generated files can be made again at any time, so they skip the disk flush that makes a save slow.
Status writeUnflushed(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    const auto open = [&] { return file.open(QIODevice::WriteOnly | QIODevice::Unbuffered); };
    if (!(open() || (QDir().mkpath(QFileInfo(path).path()) && open())) || file.write(bytes) != bytes.size()) {
        const QString cause = file.errorString();
        file.remove();
        return fail("The file cannot be written: " + cause + '.', {}, {path});
    }
    return {};
}

// Git may have changed the line ends.
bool holds(QString present, const auto& isWanted)
{
    return isWanted(present) || isWanted(present.replace("\r\n", "\n"));
}

bool isOutOfDate(const ProcedureSummary& wanted, const QString& folder)
{
    const auto present = readText(folder + '/' + wanted.file, largestGeneratedFile);
    return !present ||
           !holds(*present, [&](const QString& text) { return digestOfText(text) == wanted.fileText; });
}

// True when the file was written.
Result<bool> writeProcedure(const GeneratedProcedure& procedure, const QString& path)
{
    const QString wanted = generatedFileText(procedure);
    if (QFile::exists(path)) {
        TRY_LET(present, readText(path, largestGeneratedFile));
        if (holds(present, [&](const QString& text) { return text == wanted; })) {
            return false;
        }
        if (!present.isEmpty() && !isUntouched(present)) {
            return fail(
                "Someone edited this generated file, so it was left alone.",
                "Pushes come from snowdesk.json, not from here. Delete the file to have it written again.",
                {path});
        }
    }
    TRY(writeUnflushed(path, wanted.toUtf8()));
    return true;
}

// Calls handle(procedure, path, report) for each procedure whose file lies inside `folder`.
RegenerateReport forEachFile(const Generation& generation, const QString& folder, const auto& handle)
{
    RegenerateReport report{.diagnostics = generation.diagnostics,
                            .allGenerated = generation.diagnostics.isEmpty()};
    QString checked = folder; // neighbours share their schema's folder
    for (const GeneratedProcedure& procedure : generation.procedures) {
        const QString path = folder + '/' + generatedFilePath(procedure);
        const QString parent = path.first(path.lastIndexOf('/'));
        report.files.append(path);
        Status status = checkNoLink(parent == checked ? parent : folder, path);
        if (status) {
            checked = parent;
            status = handle(procedure, path, report);
        }
        if (!status &&
            (report.diagnostics.isEmpty() || report.diagnostics.last().place != status.error().place)) {
            report.diagnostics.append(Diagnostic::from("generated-file", status.error()));
        }
    }
    return report;
}

} // namespace

// Overloads share a name, so their files also have their argument types.
QString generatedFilePath(const GeneratedProcedure& procedure)
{
    const QStringList& name = procedure.definition.name;
    QString path = folderName(name[0]) + '/' + folderName(name[1]) + '/' + name[2];
    for (const sql::Argument& argument : procedure.definition.arguments) {
        path += '-' + folderName(
                          sql::canonicalType(argument.type).remove(')').replace('(', '_').replace(", ", "_"));
    }
    return path + ".sql";
}

QString generatedFileText(const GeneratedProcedure& procedure)
{
    return procedure.replaceStatement() + ";\n";
}

void RegenerateReport::add(const RegenerateReport& other)
{
    written += other.written;
    unchanged += other.unchanged;
    diagnostics += other.diagnostics;
    files += other.files;
    differences += other.differences;
    allGenerated = allGenerated && other.allGenerated;
}

QString RegenerateReport::summary() const
{
    return QString("Regenerated %1; %2 already up to date%3.")
        .arg(counted(written, "procedure"), grouped(unchanged),
             removed > 0 ? "; " + grouped(removed) + " removed" : "");
}

Status checkNoLink(const QString& folder, const QString& path)
{
    for (QString step = path; step.size() > folder.size(); step.truncate(step.lastIndexOf('/'))) {
        if (QFileInfo(step).isSymLink()) {
            return fail("This is a link, and Snowdesk writes no generated file through one.",
                        "Remove it, or name its target with regenerate --out.", {step});
        }
    }
    return {};
}

RegenerateReport writeGeneratedFiles(const Generation& generation, const QString& folder)
{
    return forEachFile(
        generation, folder,
        [](const GeneratedProcedure& procedure, const QString& path, RegenerateReport& report) -> Status {
            TRY_LET(written, writeProcedure(procedure, path));
            ++(written ? report.written : report.unchanged);
            return {};
        });
}

RegenerateReport checkGeneratedFiles(const Generation& generation, const QString& folder)
{
    return forEachFile(
        generation, folder,
        [](const GeneratedProcedure& procedure, const QString& path, RegenerateReport& report) -> Status {
            if (!QFile::exists(path)) {
                report.differences.append({path, "missing"});
                return {};
            }
            TRY_LET(present, readText(path, largestGeneratedFile));
            if (holds(present, [wanted = generatedFileText(procedure)](const QString& text) {
                    return text == wanted;
                })) {
                ++report.unchanged;
            } else {
                report.differences.append({path, "changed"});
            }
            return {};
        });
}

Result<FileComparison> compareGeneratedFiles(const std::shared_ptr<const WantedProcedures>& wanted,
                                             const QString& folder, const FileComparison& earlier,
                                             const std::stop_token& stop)
{
    if (!QFile::exists(folder)) {
        return FileComparison();
    }
    TRY_LET(summaries, wanted->summaries(stop));
    const bool sameFolder = earlier.folder == folder;
    FileComparison comparison{
        .folder = folder, .wanted = wanted, .compared = {summaries.begin(), summaries.end()}};
    TRY_LET(batches, inBatches(summaries.size(), stop, [&](qsizetype first, qsizetype count) {
                QStringList names;
                for (qsizetype row = first; row < first + count; ++row) {
                    const ProcedureSummary* summary = summaries.at(row);
                    const QString& name = wanted->rows()[row].fullName;
                    if (summary && !summary->problem &&
                        (sameFolder && earlier.compared.contains(summary) ? earlier.outOfDate.contains(name)
                                                                          : isOutOfDate(*summary, folder))) {
                        names.append(name);
                    }
                }
                return names;
            }));
    for (const QStringList& names : batches) {
        comparison.outOfDate += QSet<QString>(names.begin(), names.end());
    }
    return comparison;
}

QStringList staleFiles(const QStringList& current, const QString& folder)
{
    const QSet<QString> wanted(current.begin(), current.end());
    QStringList stale;
    for (QDirIterator files(folder, QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        // Deeper files are those of an environment.
        if (!wanted.contains(path) && path.endsWith(".sql") && path.count('/') == folder.count('/') + 3 &&
            isUntouched(readText(path, largestGeneratedFile).value_or(QString()))) {
            stale.append(path);
        }
    }
    stale.sort();
    return stale;
}

qsizetype removeStaleFiles(const QStringList& current, const QString& folder)
{
    qsizetype removed = 0;
    for (const QString& path : staleFiles(current, folder)) {
        removed += QFile::remove(path) ? 1 : 0;
    }
    return removed;
}

} // namespace snowdesk
