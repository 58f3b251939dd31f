#include "core/account/CatalogReader.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogDefinitions.h"
#include "core/account/CatalogRows.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"

#include <QRegularExpression>
#include <QSet>

#include <numeric>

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

// SHOW PROCEDURES cannot page.
Status addProcedures(Connection& connection, const QStringList& schema, Catalog& catalog,
                     const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW USER PROCEDURES IN SCHEMA " + sql::quoteName(schema), stop));
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        CatalogObject procedure{{schema.first(), schema.last(), shown.value(row, u"name")},
                                ObjectType::Procedure};
        procedure.arguments = argumentTypesIn(shown.value(row, u"arguments"), procedure.name.name);
        if (shown.value(row, u"description") == generatedComment) {
            catalog.generated.emplace_back(procedure.fullName()).squeeze();
        } else {
            catalog.objects.append(std::move(procedure));
        }
    }
    if (shown.rows.size() < pageSize) {
        return {};
    }
    TRY_LET(ddl, readSchemaDdl(connection, sql::quoteName(schema), stop));
    if (!ddl || !listProceduresIn(*ddl, catalog)) {
        catalog.gaps.append("Only the first 10,000 procedures of " + sql::quoteName(schema) +
                            " could be listed.");
    }
    return {};
}

Result<Catalog> readSchema(Connection& connection, const QStringList& schema, CatalogDepth depth,
                           Ration& ration, const std::stop_token& stop)
{
    Catalog catalog;
    TRY(addProcedures(connection, schema, catalog, stop));
    for (const ObjectType type : {ObjectType::Table, ObjectType::Task, ObjectType::DynamicTable}) {
        TRY_LET(objects, readObjects(connection, type, sql::quoteName(schema), stop));
        catalog.objects += objects;
    }
    if (depth == CatalogDepth::Definitions) {
        const auto share = ration.take(catalog.objects.size() + catalog.generated.size());
        TRY(readDefinitions(connection, catalog.objects, stop));
    }
    return catalog;
}

} // namespace

// SHOW writes "NAME(VARCHAR, DEFAULT NUMBER, OUT DATE) RETURN TYPE", once with brackets for DEFAULT.
QString argumentTypesIn(const QString& shown, const QString& name)
{
    static const QRegularExpression notAType(R"(\b(DEFAULT|IN|OUT) |[\[\]])");
    QString list = shown.mid(shown.indexOf('(', name.size()));
    list.remove(notAType);
    const QString signature = sql::Cursor(list.prepend('P')).signature().value_or("P()");
    return signature.sliced(1);
}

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
    QList<CatalogObject> objects;
    const auto add = [&](const ResultSet& page, qsizetype row) {
        if (std::optional<CatalogObject> object = objectInRow(type, page, row)) {
            objects.append(std::move(*object));
        }
    };
    TRY(showAll(connection, "SHOW " + typeName(type).toUpper() + "S IN SCHEMA " + schema, stop, add));
    return objects;
}

Result<Catalog> readCatalog(Connection& connection, const QStringList& databases, CatalogDepth depth,
                            const std::stop_token& stop)
{
    TRY_LET(warehouses, readWarehouses(connection, stop));
    Catalog catalog{{}, warehouses, QDateTime::currentDateTimeUtc()};
    if (warehouses.size() >= pageSize) {
        catalog.gaps.append("Only the first 10,000 warehouses could be listed.");
    }
    QList<QStringList> schemas;
    for (const QString& database : databases) {
        TRY_LET(names, unlessMissing(showNames(
                           connection, "SHOW SCHEMAS IN DATABASE " + sql::quoteName(database), stop)));
        if (!names) {
            catalog.gaps.append("The account lacks the database " + database +
                                ", or the role cannot see it.");
        }
        for (const QString& schema : names.value_or(QStringList())) {
            if (schema != u"INFORMATION_SCHEMA") {
                schemas.append({database, schema});
            }
        }
    }
    Ration ration(objectsReadAtOnce);
    TRY_LET(
        parts, mapParallel(schemas, connection.width(), [&](const QStringList& schema) -> Result<Catalog> {
            TRY_LET(part, unlessMissing(readSchema(connection, schema, depth, ration, stop)));
            return std::move(part).value_or(Catalog{.gaps = {"The schema " + sql::quoteName(schema) +
                                                             " was dropped, or the role cannot read it."}});
        }));
    catalog.objects.reserve(std::transform_reduce(parts.cbegin(), parts.cend(), qsizetype(0), std::plus(),
                                                  [](const Catalog& part) { return part.objects.size(); }));
    for (Catalog& part : parts) {
        catalog.objects += std::exchange(part.objects, {});
        catalog.generated += part.generated;
        catalog.gaps += part.gaps;
    }
    return catalog;
}

} // namespace snowdesk
