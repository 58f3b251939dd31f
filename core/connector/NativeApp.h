#pragma once

#include "core/connector/checks/AppFinding.h"
#include "core/connector/deploy/AppFiles.h"
#include "core/connector/java/Build.h"
#include "core/connector/java/Flow.h"

namespace snowdesk {

// A Native App project as it stands on disk. Whatever could not be read is in `diagnostics`.
struct NativeApp {
    QString root;
    QString version; // as the manifest names it, if it does
    int patch = 0;   // likewise
    AppDefinition definition;
    Bundle bundle;
    AppFiles files; // those of the bundle
    Build build;
    SetupScript script;
    JavaProject java;
    QList<Flow> flows;
    QHash<QString, DeadHook> deadHooks;
    Diagnostics diagnostics;
    AppFindings findings; // mistakes in what could be read

    // Holds nothing when the folder has no Native App. `root` is a canonical path.
    static std::optional<NativeApp> read(const QString& root, const AppFiles& earlier = {});

    // Whether the bundle would now have other files, or any of them has changed.
    bool filesChanged() const;

    // Null unless the procedure is an entry point with a builder.
    const Flow* flowOf(const QString& signature) const;
    Diagnostics findingDiagnostics() const;
};

} // namespace snowdesk
