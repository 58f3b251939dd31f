#pragma once

#include "core/warehouse/generation/GeneratedFiles.h"
#include "core/workspace/Listing.h"

namespace snowdesk {

// generated/ in the project, with a folder for each environment.
QString generatedFolder(const Project& project, const Environment& environment);

struct RegenerateRequest {
    std::optional<QList<ObjectRow>> rows; // all of them, unless given
    QString folder;                       // generatedFolder, unless given
    bool checkOnly = false;               // writes nothing, and reports the differences
};

// Writes the procedures' files. Doing all of them in generatedFolder also removes those of procedures that
// are gone.
Result<RegenerateReport> regenerate(const Listing& listing, const RegenerateRequest& request,
                                    const std::stop_token& stop = {});

} // namespace snowdesk
