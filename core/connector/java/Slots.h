#pragma once

#include "core/connector/NativeApp.h"

namespace snowdesk {

// Fills and empties slots of an entry point's builder, named by their methods. The others stay as they are.
// Java that a person wrote only ever gains or loses the one call that names a generated class.
Result<FileEdits> changeSlots(const NativeApp& app, const QString& signature, const QStringList& fill,
                              const QStringList& empty = {});

// Writes every generated entry point again, with its slot classes and its SQL. Missing files come back, and
// changed ones stay.
Result<FileEdits> regenerateConnector(const NativeApp& app);

// Removes an entry point's generated sources, except those that a person has changed or uses.
void removeGeneratedJava(SourceEdits& edits, const NativeApp& app, const QString& signature);

} // namespace snowdesk
