#pragma once

#include "app/sandbox/server/Service.h"

namespace snowdesk::sandbox {

// Answers on 127.0.0.1 until the process ends, at `preferredPort` if that is free. Sets the service's port.
Status startServing(Service& service, int preferredPort);

} // namespace snowdesk::sandbox
