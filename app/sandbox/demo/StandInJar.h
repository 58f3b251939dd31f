#pragma once

#include "core/sql/Procedure.h"

namespace snowdesk::sandbox {

// A jar whose classes declare the handlers of these procedures, as native methods, and hold no code.
Status writeStandInJar(const QString& path, const QList<sql::Procedure>& procedures);

} // namespace snowdesk::sandbox
