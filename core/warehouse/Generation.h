#pragma once

#include "core/warehouse/GeneratedProcedure.h"
#include "core/warehouse/ObjectList.h"

namespace snowdesk {

struct Generation {
    QList<GeneratedProcedure> procedures; // in the order of their rows
    Diagnostics diagnostics;
    QStringList failed; // the signatures of those that could not be generated
};

// The procedure of each row that has one. The same project always gives the same text.
Generation generateProcedures(const ProjectFile& project, const Environment& environment,
                              const QList<ObjectRow>& rows);

} // namespace snowdesk
