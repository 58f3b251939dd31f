#pragma once

#include "core/migration/Meter.h"
#include "core/migration/Progress.h"

#include <stop_token>

namespace snowdesk::migration {

// One use of the classic SDK.
struct Finding {
    Place place;
    QString code;
    QString found;
    QString replacement;

    QString message() const { return found + ": " + replacement; }
};

struct Scan {
    QString folder;
    qint64 files = 0;
    QList<Finding> findings; // by file and line; files are relative to the folder

    ScanSummary summary() const { return {folder, files, findings.size()}; }
};

// Reads Java, Kotlin, Scala and Groovy sources and their build files. A file that cannot be read is a
// finding, so that it never passes for clean.
Result<Scan> scanFolder(const QString& folder, const std::stop_token& stop = {}, Meter* meter = nullptr);

} // namespace snowdesk::migration
