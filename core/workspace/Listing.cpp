#include "core/workspace/Listing.h"

namespace snowdesk {

Listing Listing::of(std::shared_ptr<const Project> project, std::shared_ptr<const Catalog> catalog,
                    const QString& connectionName)
{
    Listing listing{std::move(project), std::move(catalog)};
    listing.environment = environmentOf(*listing.project, connectionName);
    listing.wanted = listing.project->wantedProcedures(listing.catalog ? *listing.catalog : Catalog(),
                                                       listing.environment);
    listing.rows = listing.wanted->rows();
    listing.warehouses = warehouseShares(listing.rows, listing.accountWarehouses(), listing.environment);
    return listing;
}

const ObjectRow* Listing::row(const QString& fullName) const
{
    const auto found = std::ranges::lower_bound(rows, fullName, {}, &ObjectRow::fullName);
    return found != rows.end() && found->fullName == fullName ? &*found : nullptr;
}

QList<ObjectRow> Listing::named(const QStringList& fullNames) const
{
    QList<ObjectRow> found;
    for (const QString& name : fullNames) {
        if (const ObjectRow* known = row(name)) {
            found.append(*known);
        }
    }
    return found;
}

Result<QList<ObjectRow>> Listing::matching(const QString& glob) const
{
    QList<ObjectRow> matched = matchObjects(rows, glob);
    if (matched.isEmpty()) {
        return fail("No object matches " + glob + '.', "Run refresh if it was created lately.");
    }
    const QString& first = matched.first().object->name.name;
    const auto other =
        std::ranges::find_if(matched, [&](const ObjectRow& row) { return row.object->name.name != first; });
    if (other != matched.end() && !glob.contains('*') && !glob.contains('?')) {
        return fail(QString("%1 is ambiguous: it could be %2 or %3.")
                        .arg(glob, matched.first().fullName, other->fullName),
                    "Put the name in double quotes.");
    }
    return matched;
}

} // namespace snowdesk
