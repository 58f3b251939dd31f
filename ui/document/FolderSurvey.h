#pragma once

#include "core/base/Files.h"

#include <QStringList>

namespace snowdesk::ui {

// What a project's folder holds, leaving out what builds and Snowdesk generate.
struct FolderSurvey {
    QStringList folders;
    FileStamps files;

    static FolderSurvey of(const QString& root);
    bool operator==(const FolderSurvey&) const = default;
};

// Brings the stamp of a file that was just saved or removed up to date.
void restamp(FileStamps& stamps, const QString& path);

} // namespace snowdesk::ui
