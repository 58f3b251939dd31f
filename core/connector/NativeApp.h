#pragma once

#include "core/connector/SetupScript.h"

namespace snowdesk {

// A Native App project as it stands on disk. Whatever could not be read is in `diagnostics`.
struct NativeApp {
    AppDefinition definition;
    Bundle bundle;
    SetupScript script;
    Diagnostics diagnostics;

    // Holds nothing when the folder has no Native App. `root` is a canonical path.
    static std::optional<NativeApp> read(const QString& root);
};

} // namespace snowdesk
