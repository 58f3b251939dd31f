#pragma once

#include "core/base/Result.h"

namespace snowdesk::sandbox {

// Writes what Gradle would unpack from the Connectors SDK: its components and its jar. They are made from the
// catalog, so they have the SDK's signatures, handlers and grants, and none of its logic.
Status writeStandInSdk(const QString& buildFolder);

} // namespace snowdesk::sandbox
