#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// GET_DDL(type, name [, fully qualified])
Value getDdl(const Context& context, const Row& arguments);

} // namespace snowdesk::sandbox
