#pragma once

#include "core/java/Class.h"
#include "core/java/Lexer.h"

namespace snowdesk::java {

// The named classes, interfaces, enums and records that a source declares, nested up to 32 deep.
QList<Class> declaredClasses(const Tokens& tokens);

} // namespace snowdesk::java
