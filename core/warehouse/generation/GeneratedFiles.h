#pragma once

#include "core/warehouse/generation/WantedProcedures.h"

#include <QSet>

namespace snowdesk {

struct FileDifference {
    QString path;
    QString kind; // "missing", "changed" or "stale"
};

struct RegenerateReport {
    qsizetype written = 0;
    qsizetype unchanged = 0;
    qsizetype removed = 0;
    Diagnostics diagnostics; // procedures that could not be generated, and files that were left alone
    QStringList files;
    QList<FileDifference> differences; // of a check, which writes nothing
    bool allGenerated = true;

    void add(const RegenerateReport& other);
    QString summary() const;
};

// DATABASE/SCHEMA/NAME.sql
QString generatedFilePath(const GeneratedProcedure& procedure);
QString generatedFileText(const GeneratedProcedure& procedure);

// Writes each procedure to its file under `folder`, for git and for other tools. A file
// that a person wrote or changed is never overwritten, and no link inside `folder` is followed.
RegenerateReport writeGeneratedFiles(const Generation& generation, const QString& folder);
// Finds the files that it would write or leave alone.
RegenerateReport checkGeneratedFiles(const Generation& generation, const QString& folder);

// A cloned project can hold a link to anywhere. This looks at each step from `folder` down to `path`.
Status checkNoLink(const QString& folder, const QString& path);

// How the generated files compare with the procedures that a project wants.
struct FileComparison {
    QSet<QString> outOfDate; // the full names of the objects whose files are missing, or hold something else

    QString folder;
    std::shared_ptr<const WantedProcedures> wanted;
    QSet<const ProcedureSummary*> compared;
};

// Reads only the files of the procedures that have changed since `earlier`, which is empty if files may have.
// None is out of date until `folder` exists.
Result<FileComparison> compareGeneratedFiles(const std::shared_ptr<const WantedProcedures>& wanted,
                                             const QString& folder, const FileComparison& earlier,
                                             const std::stop_token& stop);

// The untouched files of other procedures.
QStringList staleFiles(const QStringList& current, const QString& folder);
// Removes those, and counts them.
qsizetype removeStaleFiles(const QStringList& current, const QString& folder);

} // namespace snowdesk
