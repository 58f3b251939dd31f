#pragma once

#include "core/connector/script/Bundle.h"
#include "core/connector/script/SdkCatalog.h"
#include "core/connector/script/SourceEdits.h"

namespace snowdesk {

// A statement's place in the text of one of the app's files.
struct Span {
    QString file; // its path inside the app
    qsizetype begin = 0;
    qsizetype textEnd = 0;
    qsizetype end = 0; // past the semicolon, where there is one

    bool terminated() const { return end > textEnd; }
};

// A moment in the run of the script: the number of the project's own statements that have ended.
using Moment = qsizetype;

enum class Author {
    Project,
    Sdk,    // the SDK's own file
    Catalog // the bundled catalog, standing in for an SDK file that is not built yet
};

struct Grant {
    QString role;
    Moment moment = 0;
};

// One CREATE PROCEDURE, with the grants made until the next one replaced it.
struct ProcedureVersion {
    sql::Procedure procedure;
    Author origin = Author::Project;
    Span span;
    int line = 0;
    Moment moment = 0;
    QList<Grant> grants;
    QList<Span> adjoiningGrants; // the GRANT statements that directly follow it
    QStringList revoked;
    std::optional<Moment> firstAltered;

    QStringList roles() const;
};

enum class RoutineKind { Procedure, Function };

inline size_t qHash(RoutineKind kind, size_t seed = 0)
{
    return qHashMulti(seed, int(kind));
}

// A function and a procedure may have the same signature, so it takes the kind to tell routines apart.
using RoutineKey = std::pair<RoutineKind, QString>;

struct AppProcedure {
    QString signature;
    QList<ProcedureVersion> versions; // in the order they run
    RoutineKind kind = RoutineKind::Procedure;

    RoutineKey key() const { return {kind, signature}; }
    const ProcedureVersion& inEffect() const { return versions.last(); }
    bool overridden() const { return versions.size() > 1; }
    // What a reset would leave: the SDK's definition, or else the first.
    const ProcedureVersion& byDefault() const;

    // "default" (the SDK's), "overridden" or "custom" (the project's own)
    QString stateName() const;
};

// A statement that names a procedure in order to grant it, alter it or give it external access.
struct Mention {
    QString signature;
    Span name; // where the signature is written
    int line = 0;
    Moment moment = 0;
    bool quoted = false; // in a string, as the SDK's helper takes it
    bool attachesAccess = false;
    bool known = false; // whether the procedure existed by then
    RoutineKind kind = RoutineKind::Procedure;

    RoutineKey key() const { return {kind, signature}; }
};

// One of the project's EXECUTE IMMEDIATE FROM statements that runs an SDK file.
struct SdkInclude {
    QString file; // inside the SDK's folder
    int line = 0;
    Moment moment = 0;
};

// The outcome of following the setup script and its includes, without running anything.
struct SetupScript {
    const SdkCatalog* catalog = &SdkCatalog::bundled();
    QMap<QString, SourceFile> files; // by path inside the app
    QList<AppProcedure> procedures;  // in order of first definition
    QList<Span> ownStatements;       // indexed by Moment
    QList<Moment> externalAccessCalls;
    QList<Mention> mentions;
    QList<SdkInclude> sdkIncludes;
    QList<ProcedureVersion> ignored;             // IF NOT EXISTS, where one did exist
    QList<std::pair<Span, int>> contextSwitches; // USE statements, with their lines
    bool usesCatalog = false;
    Diagnostics diagnostics;

    // `entry` is the script's path inside the app, and `namedAt` the manifest line that names it.
    static SetupScript read(const Bundle& bundle, const QString& entry, const Place& namedAt,
                            const SdkCatalog& catalog);

    // Takes a signature in any spelling, or a bare name where that is unambiguous.
    Result<const AppProcedure*> find(const QString& signature,
                                     RoutineKind kind = RoutineKind::Procedure) const;
    // Takes a canonical signature. Null when there is none.
    const AppProcedure* exactly(const QString& signature, RoutineKind kind = RoutineKind::Procedure) const;

    QStringView textOf(const Span& span) const;
    bool usesSdk() const { return !sdkIncludes.isEmpty(); }

    // The file on disk, or for the catalog the path that the file would have inside the app.
    Place placeOf(const ProcedureVersion& version) const { return placeOf(version.span, version.line); }
    Place placeOf(const Span& span, int line) const;
};

} // namespace snowdesk
