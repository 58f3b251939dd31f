#include "core/warehouse/assignment/WarehousePlan.h"

#include "core/base/Text.h"
#include "core/project/TypedNames.h"
#include "core/sql/Literals.h"
#include "core/warehouse/generation/GeneratedProcedure.h"

namespace snowdesk {

WarehouseCheck::WarehouseCheck(const QList<Warehouse>& warehouses) : m_warehouses(warehouses)
{
    for (const Warehouse& warehouse : warehouses) {
        m_known.insert(sql::quoteName(warehouse.name));
    }
}

bool WarehouseCheck::admits(const QString& warehouse, const QString& object)
{
    if (warehouse.isEmpty() || m_known.contains(warehouse)) {
        return true;
    }
    m_objectsByMissing[warehouse].append(object);
    return false;
}

Diagnostics WarehouseCheck::diagnostics() const
{
    Diagnostics findings;
    for (const auto& [warehouse, objects] : m_objectsByMissing.asKeyValueRange()) {
        const QString others = objects.size() > 1 ? " and " + grouped(objects.size() - 1) + " more" : "";
        const QStringList namesakes = namesakesOf(warehouse, m_warehouses);
        const QString lack =
            namesakes.isEmpty() ? ", or the role cannot see it" : ", but has " + namesakes.join(" and ");
        findings.append({"unknown-warehouse",
                         Severity::Error,
                         QString("The account lacks %1%2. It is assigned to %3%4.")
                             .arg(warehouse, lack, objects.first(), others),
                         namesakes.isEmpty() ? "Create it suspended, on the Warehouses page or with the "
                                               "warehouse create command, or assign another."
                                             : "Case matters in a quoted name. Assign " +
                                                   namesakes.join(" or ") + " instead.",
                         {ProjectFile::fileName},
                         objects.first()});
    }
    return findings;
}

Result<Step> creatingWarehouse(const QString& name, const QString& size, const QList<Warehouse>& existing)
{
    TRY_LET(warehouse, singleName(name));
    if (const QString listed = quotedIfListed(name, existing); singleName(listed) != warehouse) {
        return fail("The account already has " + listed + '.',
                    "Assign that, or write " + warehouse + " to make a second one.");
    }
    const QString keyword = size.toUpper().remove('-');
    if (!warehouseSizes.contains(keyword)) {
        return fail(size + " is not a warehouse size.", "Choose one of: " + warehouseSizes.join(", ") + '.');
    }
    // CREATE WAREHOUSE also moves the session to it. There is no IF NOT EXISTS, or undoing this could drop a
    // warehouse that someone else made.
    const QString create = "    CREATE WAREHOUSE " + warehouse + " WAREHOUSE_SIZE = " + keyword +
                           " AUTO_SUSPEND = 60 AUTO_RESUME = TRUE INITIALLY_SUSPENDED = TRUE;";
    const Probe probe{"SHOW WAREHOUSES", storedName(warehouse), {"name"}};
    return Step{.object = warehouse,
                .reason = "New, and suspended until something runs on it.",
                .sql = "EXECUTE IMMEDIATE " + sql::quoteBody('\n' + keepingWarehouse(create) + '\n'),
                .undoSql = "DROP WAREHOUSE " + warehouse,
                .after = probe.definition({probe.row}),
                .probe = probe};
}

} // namespace snowdesk
