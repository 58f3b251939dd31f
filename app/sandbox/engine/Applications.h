#pragma once

#include "app/sandbox/engine/Statement.h"

// The SYSTEM$ functions of Native Apps.
namespace snowdesk::sandbox {

Value makeReference(const Context& context, const Row& arguments);
Value validateSetup(const Context& context, const Row& arguments);
Value beginDebugging(const Context& context, const Row& arguments);
Value endDebugging(const Context& context, const Row& arguments);

} // namespace snowdesk::sandbox
