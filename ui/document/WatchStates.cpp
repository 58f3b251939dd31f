#include "ui/document/WatchStates.h"

#include "ui/document/AccountStates.h"

namespace snowdesk::ui {

bool showUnlessWatching(StateView& view, Document& document, const QString& purpose)
{
    if (showUnlessConnected(view, document.account, purpose)) {
        return true;
    }
    if (!document.channels.wanted()) {
        view.showEmpty(
            "broadcast", "Channels are not watched",
            "Watch them to " + purpose +
                ". That takes a few SHOW statements a minute, and wakes no warehouse. It goes on whenever " +
                document.account.profileName() + " is connected, until you stop it.",
            {"Watch channels", [&document] { document.channels.setWanted(true); }});
    }
    return !document.channels.wanted();
}

} // namespace snowdesk::ui
