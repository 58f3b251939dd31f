#include "core/account/CatalogCache.h"

#include "core/account/LocalStore.h"

#include <QDataStream>
#include <QIODevice>

namespace snowdesk {
namespace {

// Raise this when a cached struct changes; older entries are then read from the account again.
constexpr int cacheLayout = 2;

// One blob loads ten times faster than a row for each object.
Result<std::unique_ptr<LocalStore>> openCache()
{
    return LocalStore::open("cache.sqlite",
                            {"CREATE TABLE catalogs (key TEXT PRIMARY KEY, layout INT, data BLOB)"});
}

template <typename Item>
    requires std::same_as<std::remove_const_t<Item>, CatalogObject>
auto fieldsOf(Item& object)
{
    return std::tie(object.name.database, object.name.schema, object.name.name, object.type, object.warehouse,
                    object.rows, object.bytes, object.started, object.predecessors, object.columns.bytes,
                    object.primaryKey.bytes, object.arguments, object.declaration);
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
    stream >> count;
    while (items.size() < count && stream.status() == QDataStream::Ok) {
        std::apply([&](auto&... field) { (stream >> ... >> field); }, fieldsOf(items.emplace_back()));
    }
}

} // namespace

std::optional<Catalog> cachedCatalog(const QString& scope)
{
    const auto store = openCache();
    if (!store) {
        return std::nullopt;
    }
    auto entry =
        (*store)->run("SELECT data FROM catalogs WHERE key = ? AND layout = ?", {scope, cacheLayout});
    if (!entry || !entry->next()) {
        return std::nullopt;
    }
    QDataStream stream(entry->value(0).toByteArray());
    Catalog catalog{.scope = scope};
    stream >> catalog.readAt >> catalog.generated >> catalog.gaps;
    readList(stream, catalog.objects);
    readList(stream, catalog.warehouses);
    return stream.status() == QDataStream::Ok ? std::optional(std::move(catalog)) : std::nullopt;
}

Status cacheCatalog(const Catalog& catalog)
{
    QByteArray data;
    QDataStream stream(&data, QIODevice::WriteOnly);
    stream << catalog.readAt << catalog.generated << catalog.gaps;
    writeList(stream, catalog.objects);
    writeList(stream, catalog.warehouses);

    TRY_LET(store, openCache());
    TRY(store->run("REPLACE INTO catalogs VALUES (?, ?, ?)", {catalog.scope, cacheLayout, data}));
    return {};
}

} // namespace snowdesk
