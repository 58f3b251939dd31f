#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"

#include <QSet>

namespace snowdesk {

// Catches assignments to warehouses that the account lacks. Names are in SQL form.
class WarehouseCheck {
public:
    explicit WarehouseCheck(const QList<Warehouse>& warehouses);

    // True for no warehouse too.
    bool admits(const QString& warehouse, const QString& object);
    // One error for each warehouse that was not admitted.
    Diagnostics diagnostics() const;

private:
    QList<Warehouse> m_warehouses;
    QSet<QString> m_known;
    QMap<QString, QStringList> m_objectsByMissing;
};

inline const QStringList warehouseSizes = {"XSMALL", "SMALL",   "MEDIUM",   "LARGE",
                                           "XLARGE", "XXLARGE", "XXXLARGE", "X4LARGE"};

// Creates a warehouse suspended, so that it costs nothing until a load uses it. Both are as typed.
Result<Step> creatingWarehouse(const QString& name, const QString& size, const QList<Warehouse>& existing);

} // namespace snowdesk
