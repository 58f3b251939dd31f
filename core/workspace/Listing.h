#pragma once

#include "core/workspace/Objects.h"

namespace snowdesk {

// The project's objects with their warehouses, at one moment. It never changes, so any thread may hold it.
struct Listing {
    std::shared_ptr<const Project> project;
    std::shared_ptr<const Catalog> catalog; // null until the account has been read
    Environment environment;
    std::shared_ptr<const WantedProcedures> wanted;
    QList<ObjectRow> rows;
    QList<WarehouseShare> warehouses;
    bool outOfScope = false; // the project now asks for other databases than the catalog holds

    static Listing of(std::shared_ptr<const Project> project, std::shared_ptr<const Catalog> catalog,
                      const QString& connectionName);

    const ProjectFile& settings() const { return project->settings; }
    // Size rules and wrappers depend on the account.
    bool canGenerate() const { return catalog || !needsCatalog(settings()); }
    // Null when there is none of that full name.
    const ObjectRow* row(const QString& fullName) const;
    QList<Warehouse> accountWarehouses() const { return catalog ? catalog->warehouses : QList<Warehouse>(); }
    QList<ObjectRow> named(const QStringList& fullNames) const;
    // Fails when there are none, or when one name fits several that differ in case.
    Result<QList<ObjectRow>> matching(const QString& glob) const;
};

} // namespace snowdesk
