#pragma once

#include "core/base/Result.h"
#include "core/java/Class.h"

namespace snowdesk::java {

Result<Class> readClassFile(const QByteArray& bytes);

} // namespace snowdesk::java
