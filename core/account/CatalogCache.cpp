#include "core/account/CatalogCache.h"

#include "core/account/LocalStore.h"
#include "core/base/Files.h"

#include <QDataStream>
#include <QIODevice>

namespace snowdesk {
namespace {

// Raise this when a cached struct changes; older entries are then read from the account again.
constexpr int cacheLayout = 4;

constexpr int scopesKept = 32;
constexpr qint64 cacheBytesKept = 256 * megabyte;

// One blob for a catalog, which loads ten times as fast as a row for each object.
Result<std::unique_ptr<LocalStore>> openCache()
{
    return LocalStore::open("cache.sqlite",
                            {"CREATE TABLE catalogs (key TEXT PRIMARY KEY, layout INT, data BLOB)",
                             "DELETE FROM catalogs", "DROP TABLE IF EXISTS more_objects"},
                            {.keep = false});
}

QDataStream& operator<<(QDataStream& stream, const sql::PackedNames& names)
{
    return stream << names.bytes;
}

QDataStream& operator>>(QDataStream& stream, sql::PackedNames& names)
{
    return stream >> names.bytes;
}

template <typename Item>
    requires std::same_as<std::remove_const_t<Item>, CatalogObject>
auto fieldsOf(Item& object)
{
    return std::tie(object.name.database, object.name.schema, object.name.name, object.type, object.warehouse,
                    object.rows, object.bytes, object.started, object.predecessors, object.columns,
                    object.primaryKey, object.arguments, object.declaration, object.virtualColumns,
                    object.numberedColumns, object.owner, object.taskGraph, object.initializationWarehouse);
}

template <typename Item>
    requires std::same_as<std::remove_const_t<Item>, Warehouse>
auto fieldsOf(Item& warehouse)
{
    return std::tie(warehouse.name, warehouse.size, warehouse.state);
}

template <typename Item>
void writeList(QDataStream& stream, const QList<Item>& items)
{
    stream << qint64(items.size());
    for (const Item& item : items) {
        std::apply([&](const auto&... field) { (stream << ... << field); }, fieldsOf(item));
    }
}

template <typename Item>
void readList(QDataStream& stream, QList<Item>& items)
{
    qint64 count = 0;
    for (stream >> count; count > 0 && stream.status() == QDataStream::Ok; --count) {
        std::apply([&](auto&... field) { (stream >> ... >> field); }, fieldsOf(items.emplace_back()));
    }
}

Result<Catalog> readCached(const QString& scope)
{
    TRY_LET(store, openCache());
    TRY_LET(entry,
            store->run("SELECT data FROM catalogs WHERE key = ? AND layout = ?", {scope, cacheLayout}));
    QDataStream stream(entry.next() ? entry.value(0).toByteArray() : QByteArray());
    Catalog catalog{.scope = scope};
    stream >> catalog.readAt >> catalog.generated >> catalog.gaps;
    readList(stream, catalog.objects);
    readList(stream, catalog.warehouses);
    return stream.status() == QDataStream::Ok ? Result<Catalog>(std::move(catalog))
                                              : fail("The catalog is not in the cache.");
}

} // namespace

std::optional<Catalog> cachedCatalog(const QString& scope)
{
    Result<Catalog> catalog = readCached(scope);
    return catalog ? std::optional(std::move(*catalog)) : std::nullopt;
}

Status cacheCatalog(const Catalog& catalog)
{
    TRY_LET(store, openCache());
    QByteArray data;
    QDataStream stream(&data, QIODevice::WriteOnly);
    stream << catalog.readAt << catalog.generated << catalog.gaps;
    writeList(stream, catalog.objects);
    writeList(stream, catalog.warehouses);
    TRY(store->run("REPLACE INTO catalogs VALUES (?, ?, ?)", {catalog.scope, cacheLayout, data}));
    // The scope that was read last has the highest rowid.
    TRY(store->run("DELETE FROM catalogs WHERE layout <> ? OR rowid IN (SELECT id FROM (SELECT id, "
                   "row_number() OVER newer AS place, sum(size) OVER newer AS bytes FROM "
                   "(SELECT rowid AS id, length(data) AS size FROM catalogs) "
                   "WINDOW newer AS (ORDER BY id DESC)) WHERE place > ? OR (place > 1 AND bytes > ?))",
                   {cacheLayout, scopesKept, cacheBytesKept}));
    return {};
}

} // namespace snowdesk
