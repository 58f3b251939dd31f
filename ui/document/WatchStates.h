#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/StateView.h"

namespace snowdesk::ui {

// As showUnlessConnected, for a view that needs the channels to be watched as well. It offers to start.
bool showUnlessWatching(StateView& view, Document& document, const QString& purpose);

} // namespace snowdesk::ui
