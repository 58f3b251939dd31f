#pragma once

#include "core/base/FileEdit.h"
#include "core/connector/NativeApp.h"

namespace snowdesk {

// The body to start editing from: the one in effect, or else one that reports success.
QString startingBody(const ProcedureVersion& version);

// Checks that `body` is one whole Scripting block. Its lines are counted from 1, in `path`.
Status checkBody(const QString& body, const QString& path = {});

// Gives a procedure a SQL body. The project's own definition is changed where it stands; one of the SDK's
// gains an override, with its grants, after the includes and before external access is attached.
Result<FileEdits> overrideWithSql(const NativeApp& app, const QString& signature, const QString& body);

// Removes the project's overrides of a procedure, so that its default is in effect again.
Result<FileEdits> resetOverride(const NativeApp& app, const QString& signature);

} // namespace snowdesk
