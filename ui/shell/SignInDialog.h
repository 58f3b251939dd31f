#pragma once

#include "core/account/Secrets.h"
#include "ui/document/AccountLink.h"

class QWidget;

namespace snowdesk::ui {

// Asks for the secret that the chosen connection needs, and signs in with it.
void askForSecret(AccountLink& account, const Secret& secret, QWidget* parent);

} // namespace snowdesk::ui
