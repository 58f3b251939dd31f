#pragma once

#include "core/base/FileEdit.h"
#include "core/connector/SetupScript.h"

// Byte-exact changes to setup scripts. New text is written with line feeds, and takes the file's own line
// ends.
namespace snowdesk {

// Adds statements, given without semicolons, after the one at `anchor`.
FileEdit insertStatements(const ScriptFile& file, const Span& anchor, const QStringList& statements);

FileEdit replaceText(const ScriptFile& file, qsizetype begin, qsizetype end, const QString& text);

// The exact reverse of insertStatements. Each group is a run of neighbouring statements.
FileEdit removeStatements(const ScriptFile& file, QList<QList<Span>> groups);

} // namespace snowdesk
