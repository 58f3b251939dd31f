#pragma once

#include "core/connector/deploy/AppFolder.h"

namespace snowdesk {

// The files of an app that may go to the stage, from where every consumer's install is made.
struct Shipment {
    AppFiles files;
    Diagnostics
        notes; // an error for each that looks secret or half merged, and a warning of what git ignores

    // The errors among the notes, for a check that needs no account.
    static Diagnostics problemsOf(const NativeApp& app);
    // A file that an artifact names by itself always goes.
    static Shipment of(const NativeApp& app, const AppFolder& folder);
};

} // namespace snowdesk
