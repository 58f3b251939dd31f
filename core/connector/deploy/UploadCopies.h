#pragma once

#include <QString>

// PUT keeps a file's name and expands wildcards, so some files have to be sent from a copy.
namespace snowdesk {

QString uploadCopyPath(const QString& md5, const QString& name);

// Keeps what a deploy that is running, or a script that was exported lately, may still send.
void pruneUploadCopies();

} // namespace snowdesk
