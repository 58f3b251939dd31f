#pragma once

#include "ui/migration/MigrationWatch.h"
#include "ui/widgets/Banner.h"

namespace snowdesk::ui {

class Dialog;

// In characters, of what a line of the guide can show.
constexpr int longestGuideWord = 48;

// What the panes of the page work with.
struct MigrationContext {
    Document& document;
    MigrationWatch& watch;
    Banner& notice; // tells how the user's last action went

    // A failure shows in `dialog`, which closes on success, or without one in the notice.
    void edit(const ProjectDocument::MakeEdits& make, Dialog* dialog = nullptr) const;
    // Runs `write` off the GUI thread, and tells `success` or the error.
    void save(const std::function<Status()>& write, const QString& success) const;
};

} // namespace snowdesk::ui
