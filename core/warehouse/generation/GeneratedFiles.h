#pragma once

#include "core/warehouse/generation/Generation.h"

namespace snowdesk {

struct RegenerateReport {
    qsizetype written = 0;
    qsizetype unchanged = 0;
    qsizetype removed = 0;
    Diagnostics diagnostics; // procedures that could not be generated, and files that were left alone
    QStringList files;
    bool allGenerated = true;

    void add(const RegenerateReport& other);
    QString summary() const;
};

// Writes each procedure to DATABASE/SCHEMA/NAME.sql under `folder`, for git and for other tools. A file
// that a person wrote or changed is never overwritten.
RegenerateReport writeGeneratedFiles(const Generation& generation, const QString& folder);

// The rows of the procedures whose files are missing, or hold something else.
QList<qsizetype> rowsOutOfDate(const Generation& generation, const QString& folder);

// Removes the untouched files of other procedures, and counts them.
qsizetype removeStaleFiles(const QStringList& current, const QString& folder);

} // namespace snowdesk
