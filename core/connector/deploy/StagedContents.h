#pragma once

#include "core/connector/deploy/Stage.h"
#include "core/connector/script/Bundle.h"

namespace snowdesk {

// Learns what the staged copies of the bundle's files, and the receipts, hold. LIST's sums do not tell on a
// stage with the default encryption, so there each upload is downloaded once and its sum remembered.
// Returns, by path, the staged text of the text files that differ.
Result<QMap<QString, QString>> readStagedContents(Connection& connection, const sql::ObjectName& stage,
                                                  const Bundle& bundle, StagedFiles& staged,
                                                  const std::stop_token& stop);

// A file's content for a diff, or nothing for a binary file or one over 16 MB.
std::optional<QString> diffableText(const QByteArray& bytes);

} // namespace snowdesk
