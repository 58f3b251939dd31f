#pragma once

#include "core/base/Diagnostic.h"
#include "core/warehouse/assignment/Assignment.h"

#include <memory>

namespace snowdesk {

// An object as the Warehouses page and the objects command show it, in the project's names.
struct ObjectRow {
    QString fullName; // its key in the project
    std::shared_ptr<const CatalogObject> object;
    Assignment assignment; // of its warehouse
    QString loadTemplate;  // empty when the project defines no load for it
    bool inAccount = true;
    bool nameClashes = false; // its procedure's usual name is also that of another row's

    // The assigned warehouse, or else the one that a task or dynamic table has now.
    QString warehouse() const;
    QString warehouseSource() const;
    // Whether Snowdesk generates a load or a wrapper for it, and that procedure's signature.
    bool hasProcedure() const;
    QString procedure(const Environment& environment) const;
};

// Gives taskMark to each task that has a table's name, or had when the project assigned it, so that the two
// have settings of their own.
void markNamesakeTasks(Catalog& catalog, const ProjectFile& project);

// The catalog's objects and any others that the project mentions, by name.
QList<ObjectRow> listObjects(const ProjectFile& project, const Catalog& catalog);
// The same, sooner, from the rows of an earlier version of the project whose first `sameRules` rules it
// shares.
QList<ObjectRow> relistObjects(const ProjectFile& project, const QList<ObjectRow>& earlier, int sameRules);
// Brings up to date the rows of these objects, and gives their indexes. Nothing if that could affect others.
std::optional<QList<qsizetype>> reviseRows(QList<ObjectRow>& rows, const ProjectFile& project,
                                           const QStringList& names);

// Objects with a warehouse of their own that nothing will ever run on it.
Diagnostics idleAssignments(const QList<ObjectRow>& rows);

// Matches a glob against each name, with or without its schema and database. Case matters inside double
// quotes. Among names that differ only in case, one without wildcards means what it does in SQL.
QList<ObjectRow> matchObjects(const QList<ObjectRow>& rows, const QString& glob);

// A warehouse, and how many objects run on it.
struct WarehouseShare {
    QString name; // as the project has it, in SQL form
    QString nameInAccount;
    std::optional<Warehouse> live; // nothing when the account lacks it
    qsizetype objects = 0;
    int percent = 0; // of all the objects that have a warehouse
};

// The account's warehouses, and any others that are assigned or mapped.
QList<WarehouseShare> warehouseShares(const QList<ObjectRow>& rows, const QList<Warehouse>& warehouses,
                                      const Environment& environment);

} // namespace snowdesk
