#include "core/warehouse/GeneratedFiles.h"

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/base/Seal.h"
#include "core/base/Text.h"
#include "core/sql/Splitter.h"

#include <QDir>

namespace snowdesk {
namespace {

// Dots are encoded too, so that a schema named ".." stays inside the folder.
QString folderName(const QString& name)
{
    return QString::fromLatin1(name.toUtf8().toPercentEncoding("$ ", ".~"));
}

QString fileText(const LoadProcedure& load)
{
    return load.replaceStatement() + ";\n";
}

// Whether `text` is exactly what Snowdesk would write for the sealed body inside it.
bool isUntouched(const QString& text, LoadProcedure load)
{
    const sql::SplitScript split = sql::split(text);
    const auto procedure = sql::parseProcedure(split.statements.value(0).text);
    load.body = procedure ? procedure->body.value_or(QString()) : QString();
    return checkSeal(load.body) == Seal::Intact && fileText(load).trimmed() == text.trimmed();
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

// True when the file was written.
Result<bool> writeLoad(const LoadProcedure& load, const QString& folder)
{
    const QString path = folder + '/' + folderName(load.name.database) + '/' + folderName(load.name.schema) +
                         '/' + load.name.name + ".sql";
    const QString wanted = fileText(load);
    if (QFile::exists(path)) {
        TRY_LET(present, readText(path, 64 * megabyte));
        if (present == wanted || present.replace("\r\n", "\n") == wanted) {
            return false;
        }
        if (!present.isEmpty() && !isUntouched(present, load)) {
            return fail(
                "Someone edited this generated file, so it was left alone.",
                "Pushes come from snowdesk.json, not from here. Delete the file to have it written again.",
                {path});
        }
    }
    TRY(writeUnflushed(path, wanted.toUtf8()));
    return true;
}

} // namespace

QString RegenerateReport::summary() const
{
    return QString("Regenerated %1; %2 already up to date.")
        .arg(counted(written, "procedure"), grouped(unchanged));
}

RegenerateReport writeGeneratedFiles(const GeneratedLoads& loads, const QString& folder)
{
    RegenerateReport report{.diagnostics = loads.diagnostics};
    std::vector<Result<bool>> outcomes(size_t(loads.procedures.size()));
    std::ignore = forEachIndex(loads.procedures.size(), QThread::idealThreadCount(), [&](qsizetype index) {
        outcomes[size_t(index)] = writeLoad(loads.procedures[index], folder);
        return Status();
    });
    for (const Result<bool>& written : outcomes) {
        if (written) {
            ++(*written ? report.written : report.unchanged);
        } else {
            report.diagnostics.append(Diagnostic::from("generated-file", written.error()));
        }
    }
    return report;
}

} // namespace snowdesk
