#pragma once

#include "ui/document/AccountLink.h"
#include "ui/widgets/StateView.h"

namespace snowdesk::ui {

// For a view that needs the account: shows why it is not connected, and returns true, unless it is.
// `purpose` completes "Connect to ...", as in "see its channels".
bool showUnlessConnected(StateView& view, AccountLink& account, const QString& purpose);

} // namespace snowdesk::ui
