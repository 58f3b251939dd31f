#pragma once

#include "app/sandbox/engine/Statement.h"

#include <functional>

namespace snowdesk::sandbox {

using Function = std::function<Value(const Context&, const Row&)>;

// A function or an operator. Refuses an unknown name or a wrong number of arguments.
Function findFunction(const QString& name, qsizetype argumentCount);

} // namespace snowdesk::sandbox
