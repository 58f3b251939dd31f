#pragma once

#include "core/warehouse/LoadProcedure.h"

namespace snowdesk {

struct RegenerateReport {
    qsizetype written = 0;
    qsizetype unchanged = 0;
    Diagnostics diagnostics; // loads that could not be generated, and files that were left alone

    QString summary() const;
};

// Writes each procedure to DATABASE/SCHEMA/NAME.sql under `folder`, for git and for other tools. A file
// that a person wrote or changed is never overwritten.
RegenerateReport writeGeneratedFiles(const GeneratedLoads& loads, const QString& folder);

} // namespace snowdesk
