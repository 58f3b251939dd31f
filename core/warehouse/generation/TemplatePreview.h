#pragma once

#include "core/warehouse/generation/Generation.h"

namespace snowdesk {

// The procedure that a template gives for the first table that `glob` matches. A table with no load gets the
// one that would be proposed. With no glob, it takes a table that uses the template, or else any with a load.
Result<GeneratedProcedure> previewTemplate(ProjectFile project, const Environment& environment,
                                           const QList<ObjectRow>& rows, const QString& name,
                                           const QString& glob);

} // namespace snowdesk
