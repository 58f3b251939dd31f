#pragma once

#include "core/project/ProjectFile.h"

namespace snowdesk {

// What is wrong with a project's settings. `near` is a key or value that the faulty line of its file holds.
struct Malformed {
    QString message;
    QString near;
    bool repeated = false;    // the last line that holds it, not the first
    const char* at = nullptr; // the very place in the file's bytes, when that is known
};

// Checks that the settings agree with each other, and brings names and values into their one spelling. Both
// reading a file and editing one end here, so no edit can save what could not be read back.
std::optional<Malformed> normalize(ProjectFile& project);
// The same for an edited copy of `earlier`, which was normal.
std::optional<Malformed> normalizeEdit(ProjectFile& project, const ProjectFile& earlier);

} // namespace snowdesk
