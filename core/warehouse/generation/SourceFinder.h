#pragma once

#include "core/warehouse/assignment/ObjectList.h"

#include <QHash>

namespace snowdesk {

// ORDERS, for H_ORDERS and STG_ORDERS alike.
QString stemOf(const QString& table);

// "hub", "link" or "satellite" for a name with a Data Vault prefix, such as H_ or SAT_; else empty.
QString vaultKind(const QString& table);

// Proposes the table that another is loaded from.
class SourceFinder {
public:
    explicit SourceFinder(const QList<ObjectRow>& rows);

    // The table outside the vault that has most of the target's columns, and at least half. A like name, the
    // look of a staging table and the same schema break ties. Null when there is none.
    const CatalogObject* sourceFor(const CatalogObject& target) const;

private:
    QHash<QString, QList<const CatalogObject*>> m_byColumn;
    QHash<QString, QList<const CatalogObject*>> m_byStem;
};

} // namespace snowdesk
