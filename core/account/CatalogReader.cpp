#include "core/account/CatalogReader.h"

#include "core/base/Json.h"
#include "core/base/Parallel.h"
#include "core/sql/Literals.h"

#include <QSet>

namespace snowdesk {
namespace {

constexpr qsizetype pageSize = 10000;

// Runs a SHOW page by page, and hands each row to `visit` once.
Status showAll(Connection& connection, const QString& show, const std::stop_token& stop,
               const std::function<void(const ResultSet&, qsizetype)>& visit)
{
    QSet<QString> seen;
    for (QString from;;) {
        TRY_LET(page, connection.read(show + " LIMIT " + QString::number(pageSize) + from, stop));
        const qsizetype seenBefore = seen.size();
        for (qsizetype row = 0; row < page.rows.size(); ++row) {
            if (const QString name = page.value(row, u"name"); !seen.contains(name)) {
                seen.insert(name);
                visit(page, row);
            }
        }
        if (page.rows.size() < pageSize) {
            return {};
        }
        if (seen.size() == seenBefore) {
            return fail("The account returned the same page twice for " + show + '.');
        }
        from = " FROM " + sql::quoteString(page.value(pageSize - 1, u"name"));
    }
}

Result<QStringList> showNames(Connection& connection, const QString& show, const std::stop_token& stop)
{
    QStringList names;
    TRY(showAll(connection, show, stop,
                [&](const ResultSet& page, qsizetype row) { names.append(page.value(row, u"name")); }));
    return names;
}

qint64 countIn(const QString& cell)
{
    return cell.isEmpty() ? -1 : cell.toLongLong();
}

QStringList predecessorsIn(const ResultSet& page, qsizetype row)
{
    const auto json = [&](QStringView column) {
        return parseJson(page.value(row, column).toUtf8()).value_or(Json());
    };
    QStringList written = {textAt(json(u"task_relations"), "FinalizedRootTask")};
    for (const Json& name : json(u"predecessors")) {
        written.append(name.is_string() ? name.get<QString>() : QString());
    }
    QStringList names;
    for (const QString& text : written) {
        if (const auto name = sql::ObjectName::parse(text)) {
            names.append(name->sql());
        }
    }
    return names;
}

struct Listing {
    ObjectType type;
    QString schema;
};

} // namespace

Result<QStringList> readDatabases(Connection& connection, const std::stop_token& stop)
{
    QStringList names;
    TRY(showAll(connection, "SHOW DATABASES", stop, [&](const ResultSet& page, qsizetype row) {
        const QString kind = page.value(row, u"kind");
        if (kind.isEmpty() || kind == u"STANDARD") {
            names.append(page.value(row, u"name"));
        }
    }));
    return names;
}

Result<QList<Warehouse>> readWarehouses(Connection& connection, const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW WAREHOUSES", stop));
    QList<Warehouse> warehouses;
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        warehouses.append({shown.value(row, u"name"), shown.value(row, u"size"), shown.value(row, u"state")});
    }
    return warehouses;
}

Result<QList<CatalogObject>> readObjects(Connection& connection, ObjectType type, const QString& schema,
                                         const std::stop_token& stop)
{
    TRY_LET(container, sql::parseName(schema));
    QList<CatalogObject> objects;
    const auto add = [&](const ResultSet& page, qsizetype row) {
        if (type == ObjectType::Table && page.value(row, u"is_dynamic") == u"Y") {
            return;
        }
        CatalogObject object{{container.first(), container.last(), page.value(row, u"name")},
                             type,
                             page.value(row, u"warehouse"),
                             countIn(page.value(row, u"rows")),
                             countIn(page.value(row, u"bytes"))};
        if (type == ObjectType::Task) {
            object.started = page.value(row, u"state").toLower() == u"started";
            object.predecessors = predecessorsIn(page, row);
        }
        objects.append(std::move(object));
    };
    TRY(showAll(connection, "SHOW " + typeName(type).toUpper() + "S IN SCHEMA " + schema, stop, add));
    return objects;
}

Result<Catalog> readCatalog(Connection& connection, const QStringList& databases, const std::stop_token& stop)
{
    QList<Listing> listings;
    for (const QString& database : databases) {
        TRY_LET(schemas, showNames(connection, "SHOW SCHEMAS IN DATABASE " + sql::quoteName(database), stop));
        schemas.removeAll("INFORMATION_SCHEMA");
        for (const QString& schema : schemas) {
            for (const ObjectType type : {ObjectType::Table, ObjectType::Task, ObjectType::DynamicTable}) {
                listings.append({type, sql::quoteName(QStringList{database, schema})});
            }
        }
    }
    TRY_LET(found, mapParallel(listings, connection.width(), [&](const Listing& listing) {
                return readObjects(connection, listing.type, listing.schema, stop);
            }));
    TRY_LET(warehouses, readWarehouses(connection, stop));

    Catalog catalog{{}, warehouses, QDateTime::currentDateTimeUtc()};
    for (const QList<CatalogObject>& objects : found) {
        catalog.objects += objects;
    }
    return catalog;
}

} // namespace snowdesk
