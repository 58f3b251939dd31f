#pragma once

#include "core/base/Diagnostic.h"
#include "core/warehouse/Assignment.h"

namespace snowdesk {

// An object as the Warehouses page and the objects command show it.
struct ObjectRow {
    QString fullName; // in SQL form
    CatalogObject object;
    Assignment assignment;
    QString loadTemplate; // empty when the project defines no load for it
    bool inAccount = true;

    // The assigned warehouse, or else the one that a task or dynamic table has now.
    QString warehouse() const;
    QString warehouseSource() const;
    // The signature of its load procedure, if it has one.
    QString procedure() const;
};

// The catalog's objects and any others that the project mentions, by name.
QList<ObjectRow> listObjects(const ProjectFile& project, const Catalog& catalog);

// Objects with a warehouse of their own that nothing will ever run on it.
Diagnostics idleAssignments(const ProjectFile& project, const Catalog& catalog);

// Matches a glob against each name, with or without its schema and database.
QStringList matchObjects(const QList<ObjectRow>& rows, const QString& glob);

} // namespace snowdesk
