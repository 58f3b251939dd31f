#pragma once

#include <functional>

namespace snowdesk {

// Calls `handle`, on a thread of its own, at the first Ctrl+C or SIGTERM. A second one ends the program at
// once.
void onInterrupt(std::function<void()> handle);

} // namespace snowdesk
