#pragma once

#include "core/warehouse/assignment/ObjectList.h"

// Assignments as a spreadsheet: a column named object, and one for each property.
namespace snowdesk {

// Every object with its own values. What rules give stands in two further columns that an import ignores, so
// that exporting and importing changes nothing.
QByteArray exportAssignments(const ProjectFile& project, const QList<ObjectRow>& rows);

// A cell sets the object's own value, and an empty one removes it. Returns every problem with its line in
// `path`, and changes `project` only when none is an error.
Diagnostics importAssignments(ProjectFile& project, const QList<ObjectRow>& rows, const QString& text,
                              const QString& path, const QList<Warehouse>& warehouses = {});

} // namespace snowdesk
