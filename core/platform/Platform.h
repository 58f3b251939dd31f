#pragma once

#include <QString>

#include <functional>

namespace snowdesk::platform {

// Calls `handle`, on a thread of its own, at the first Ctrl+C or SIGTERM. A second one ends the program at
// once.
void onInterrupt(std::function<void()> handle);

// Lets the window go before this thread, and before those that it starts.
void lowerThreadPriority();

// What the user types is not shown. Empty when the input is not a terminal.
QString askSecretAtTerminal(const QString& prompt);

// Whether a keychain, notifications and the desktop's settings can be asked for.
bool hasDesktopServices();

} // namespace snowdesk::platform
