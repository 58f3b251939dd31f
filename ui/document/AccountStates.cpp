#include "ui/document/AccountStates.h"

namespace snowdesk::ui {

bool showUnlessConnected(StateView& view, AccountLink& account, const QString& purpose)
{
    const auto signIn = [&account] { account.signIn(); };
    const QString name = account.profileName();
    switch (account.state()) {
    case AccountLink::State::Connected:
        return false;
    case AccountLink::State::SigningIn:
        view.showLoading("Signing in…");
        break;
    case AccountLink::State::Failed:
        view.showFailed("Cannot connect", *account.error(), {"Sign in", signIn});
        break;
    case AccountLink::State::Offline:
        view.showEmpty("plug", "Not connected", "Connect to an account to " + purpose + '.',
                       {name.isEmpty() ? "Connect" : "Connect to " + name, signIn});
        break;
    }
    return true;
}

} // namespace snowdesk::ui
