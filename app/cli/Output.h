#pragma once

#include "app/cli/Command.h"
#include "core/base/Diagnostic.h"
#include "core/base/Json.h"

#include <QStringList>

// Results go to standard output; progress and problems go to standard error.
namespace snowdesk::cli {

// Whether whatever read the results has closed its end.
bool readerHasGone();

void printLine(const QString& text);
// For text that another program will read, where every character counts.
void printVerbatim(const QString& text);
void printJson(const Json& value);
void printTable(const QStringList& headers, const QList<QStringList>& rows);
void tell(const QString& text);

// "file:line: error: message [code]"
QString diagnosticLine(const Diagnostic& diagnostic);
Json diagnosticsJson(const Diagnostics& diagnostics);
Exit exitFor(const Diagnostics& diagnostics);

// Tells each finding, and fails if any is an error.
Exit tellDiagnostics(const Diagnostics& diagnostics);

// JSON null for empty text.
Json orNull(const QString& text);

Exit wrongCall(const QString& message);

} // namespace snowdesk::cli
