#pragma once

#include "core/account/Catalog.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {

// The warehouse that the project wants for an object, and why.
struct Assignment {
    QString warehouse; // in SQL form; empty leaves the object on the connection's, or on its own
    QString source;    // "object", "rule 2", or "default"
};

// An object's own value beats the rules, and the first rule that matches wins.
Assignment assignmentOf(const ProjectFile& project, const sql::ObjectName& name, ObjectType type);

// An empty warehouse removes the objects' own value. Names are in SQL form.
ProjectFile withWarehouse(ProjectFile project, const QStringList& objects, const QString& warehouse);

} // namespace snowdesk
