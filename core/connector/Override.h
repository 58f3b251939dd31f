#pragma once

#include "core/connector/NativeApp.h"

// A definition of the project's own is changed where it stands. One of the SDK's gains an override, with its
// grants, after the includes and before external access is attached. Signatures may have any spelling.
namespace snowdesk {

class ScriptEdits;

// The procedure that an edit is for. A hook that the SDK calls and never defines counts as one of the SDK's.
Result<AppProcedure> editableProcedure(const NativeApp& app, const QString& signature);

// The body to start editing from: the one in effect, or else one that reports success.
QString startingBody(const ProcedureVersion& version);

// What is wrong with a body for that canonical signature. Its lines are counted from 1, in `path`.
Diagnostics checkBody(const NativeApp& app, const QString& signature, const QString& body,
                      const QString& path = {});

Result<FileEdits> overrideWithSql(const NativeApp& app, const QString& signature, const QString& body,
                                  const QString& path = {});

// Defines a hook that the SDK calls and never defines, with a body that reports success.
Result<FileEdits> createHook(const NativeApp& app, const QString& signature);

// Whatever is left empty is taken from the project. The SDK's jar and the Snowpark package are always added.
struct HandlerChoice {
    QString handler;
    QStringList imports;
    QStringList packages;
    QString runtime;
};

sql::Procedure withHandler(const NativeApp& app, const AppProcedure& procedure, const HandlerChoice& choice);
Result<FileEdits> overrideWithHandler(const NativeApp& app, const QString& signature,
                                      const HandlerChoice& choice);

// Removes the project's overrides of a procedure, and the generated Java for it that nobody has changed.
Result<FileEdits> resetOverride(const NativeApp& app, const QString& signature);

// Makes `definition` the one in effect.
Status putInEffect(ScriptEdits& edits, const AppProcedure& procedure, const sql::Procedure& definition);

} // namespace snowdesk
