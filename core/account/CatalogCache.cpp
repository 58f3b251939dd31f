#include "core/account/CatalogCache.h"

#include "core/account/LocalStore.h"

#include <QDataStream>
#include <QIODevice>

namespace snowdesk {
namespace {

// Raise this when a cached struct changes; older entries are then read from the account again.
constexpr int cacheLayout = 3;

// A blob loads ten times faster than a row for each object, but one blob for all would double the memory.
constexpr qsizetype objectsInBlob = 2000;

Result<std::unique_ptr<LocalStore>> openCache()
{
    return LocalStore::open(
        "cache.sqlite",
        {"CREATE TABLE catalogs (key TEXT PRIMARY KEY, layout INT, data BLOB)",
         "CREATE TABLE more_objects (key TEXT, position INT, data BLOB, PRIMARY KEY (key, position))"});
}

QDataStream& operator<<(QDataStream& stream, const sql::PackedNames& names)
{
    return stream << names.bytes();
}

QDataStream& operator>>(QDataStream& stream, sql::PackedNames& names)
{
    QByteArray bytes;
    stream >> bytes;
    names = sql::PackedNames::fromBytes(bytes);
    return stream;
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

void shareContainer(sql::ObjectName& name, const sql::ObjectName& earlier)
{
    if (name.schema == earlier.schema && name.database == earlier.database) {
        name.database = earlier.database;
        name.schema = earlier.schema;
    }
}

template <typename Item>
void readList(QDataStream& stream, QList<Item>& items)
{
    qint64 count = 0;
    for (stream >> count; count > 0 && stream.status() == QDataStream::Ok; --count) {
        Item& item = items.emplace_back();
        std::apply([&](auto&... field) { (stream >> ... >> field); }, fieldsOf(item));
        if constexpr (std::same_as<Item, CatalogObject>) {
            shareContainer(item.name, items[std::max<qsizetype>(items.size() - 2, 0)].name);
        }
    }
}

Result<Catalog> readCached(LocalStore& store, const QString& scope)
{
    // The first statement stays open, which keeps both in one snapshot.
    TRY_LET(entry, store.run("SELECT data FROM catalogs WHERE key = ? AND layout = ?", {scope, cacheLayout}));
    TRY_LET(more, store.run("SELECT data FROM more_objects WHERE key = ? ORDER BY position", {scope}));
    QDataStream stream(entry.next() ? entry.value(0).toByteArray() : QByteArray());
    Catalog catalog{.scope = scope};
    stream >> catalog.readAt >> catalog.generated >> catalog.gaps;
    readList(stream, catalog.objects);
    readList(stream, catalog.warehouses);
    bool whole = stream.status() == QDataStream::Ok;
    while (whole && more.next()) {
        QDataStream part(more.value(0).toByteArray());
        readList(part, catalog.objects);
        whole = part.status() == QDataStream::Ok;
    }
    return whole ? Result<Catalog>(std::move(catalog)) : fail("The catalog is not in the cache.");
}

QByteArray blobOf(const std::function<void(QDataStream&)>& write)
{
    QByteArray data;
    QDataStream stream(&data, QIODevice::WriteOnly);
    write(stream);
    return data;
}

} // namespace

std::optional<Catalog> cachedCatalog(const QString& scope)
{
    const auto store = openCache();
    Result<Catalog> catalog = store ? readCached(**store, scope) : fail(store.error());
    return catalog ? std::optional(std::move(*catalog)) : std::nullopt;
}

Status cacheCatalog(const Catalog& catalog)
{
    TRY_LET(store, openCache());
    return store->transaction([&]() -> Status {
        const QByteArray first = blobOf([&](QDataStream& stream) {
            stream << catalog.readAt << catalog.generated << catalog.gaps;
            writeList(stream, catalog.objects.mid(0, objectsInBlob));
            writeList(stream, catalog.warehouses);
        });
        TRY(store->run("REPLACE INTO catalogs VALUES (?, ?, ?)", {catalog.scope, cacheLayout, first}));
        TRY(store->run("DELETE FROM more_objects WHERE key = ?", {catalog.scope}));
        for (qsizetype start = objectsInBlob; start < catalog.objects.size(); start += objectsInBlob) {
            const QByteArray part = blobOf(
                [&](QDataStream& stream) { writeList(stream, catalog.objects.mid(start, objectsInBlob)); });
            TRY(store->run("INSERT INTO more_objects VALUES (?, ?, ?)", {catalog.scope, start, part}));
        }
        return {};
    });
}

} // namespace snowdesk
