#pragma once

#include "core/streaming/Alerts.h"

namespace snowdesk::ui {

// Sends it to the desktop's notification service, if there is one, without waiting.
void notifyDesktop(const streaming::Notice& notice);

} // namespace snowdesk::ui
