#include "core/account/CatalogReader.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogDefinitions.h"
#include "core/account/CatalogRows.h"
#include "core/account/SchemaDdl.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"

#include <QRegularExpression>
#include <QSet>

#include <future>
#include <set>

namespace snowdesk {
namespace {

// Runs a SHOW page by page, and hands each row to `visit` once.
Status showAll(Connection& connection, const QString& show, const std::stop_token& stop,
               const std::function<void(const ResultSet&, qsizetype)>& visit)
{
    QSet<QString> seen;
    for (QString from;;) {
        TRY_LET(page, connection.read(show + " LIMIT " + QString::number(showRowLimit) + from, stop));
        const qsizetype seenBefore = seen.size();
        for (qsizetype row = 0; row < page.rows.size(); ++row) {
            if (const QString name = page.value(row, u"name"); !seen.contains(name)) {
                seen.insert(name);
                visit(page, row);
            }
        }
        if (page.rows.size() < showRowLimit) {
            return {};
        }
        if (seen.size() == seenBefore) {
            return fail("The account returned the same page twice for " + show + '.');
        }
        from = " FROM " + sql::quoteString(page.value(showRowLimit - 1, u"name"));
    }
}

Result<QStringList> showNames(Connection& connection, const QString& show, const std::stop_token& stop)
{
    QStringList names;
    TRY(showAll(connection, show, stop,
                [&](const ResultSet& page, qsizetype row) { names.append(page.value(row, u"name")); }));
    return names;
}

QString lacksDatabase(const QString& name)
{
    return "The account lacks the database " + name + ", or the role cannot see it.";
}

// SHOW PROCEDURES, unlike the others, may quote the names of the database and the schema.
QString unquoted(const QString& shown)
{
    return shown.startsWith('"') ? sql::parseName(shown).value_or(QStringList{shown}).first() : shown;
}

void addRow(Catalog& catalog, ObjectType type, const ResultSet& shown, qsizetype row)
{
    if (type != ObjectType::Procedure) {
        if (std::optional<CatalogObject> object = objectInRow(type, shown, row)) {
            catalog.objects.append(std::move(*object));
        }
        return;
    }
    CatalogObject procedure{{unquoted(shown.value(row, u"catalog_name")),
                             unquoted(shown.value(row, u"schema_name")), shown.value(row, u"name")},
                            ObjectType::Procedure};
    procedure.arguments = argumentTypesIn(shown.value(row, u"arguments"), procedure.name.name);
    if (const QString comment = shown.value(row, u"description"); comment.startsWith(generatedComment)) {
        catalog.pushes.insert(catalog.generated.emplace_back(procedure.fullName()),
                              {comment, shown.value(row, u"created_on")});
    } else {
        catalog.objects.append(std::move(procedure));
    }
}

// One type of object in the account, a database or a schema: `container` has no, one or two names.
struct Scope {
    ObjectType type = ObjectType::Table;
    QStringList container;

    QString show() const
    {
        static constexpr std::array levels = {"ACCOUNT", "DATABASE ", "SCHEMA "};
        return "SHOW " + QString(type == ObjectType::Procedure ? "USER " : "") + typeName(type).toUpper() +
               "S IN " + levels.at(size_t(container.size())) + sql::quoteName(container);
    }
};

// Names repeat between schemas, so only a schema can be paged through. Where one reply cannot hold the
// account or a database, or is refused, each of its parts is listed by itself.
class Lister {
public:
    Lister(Connection& connection, const QStringList& databases, std::stop_token stop)
        : m_connection(connection), m_databases(databases.begin(), databases.end()), m_stop(std::move(stop))
    {
    }

    Result<Catalog> list() const
    {
        // The whole account is slow to list, and pays only when its databases would have to take turns.
        const bool wholeAccount = std::ssize(m_databases) > m_connection.width();
        QList<Scope> scopes;
        for (qsizetype index = 0; index < objectTypeNames.size(); ++index) {
            const auto type = ObjectType(index);
            scopes += wholeAccount ? QList<Scope>{{type}} : inEachDatabase(type);
        }
        TRY_LET(gaps, wholeAccount ? missingDatabases() : QStringList());
        Catalog catalog{.gaps = gaps};
        while (!scopes.isEmpty()) {
            TRY_LET(parts, mapParallel(scopes, m_connection.width(),
                                       [this](const Scope& scope) { return listScope(scope); }));
            scopes.clear();
            for (Part& part : parts) {
                catalog.objects += std::exchange(part.found.objects, {});
                catalog.generated += part.found.generated;
                catalog.pushes.insert(part.found.pushes);
                catalog.gaps += part.found.gaps;
                scopes += part.narrower;
            }
        }
        catalog.gaps.removeDuplicates();
        return catalog;
    }

private:
    struct Part {
        Catalog found;
        QList<Scope> narrower;
    };

    Result<QStringList> missingDatabases() const
    {
        TRY_LET(shown, showNames(m_connection, "SHOW DATABASES", m_stop));
        const QSet<QString> visible(shown.begin(), shown.end());
        QStringList gaps;
        for (const QString& database : m_databases) {
            if (!visible.contains(database)) {
                gaps.append(lacksDatabase(database));
            }
        }
        return gaps;
    }

    QList<Scope> inEachDatabase(ObjectType type) const
    {
        QList<Scope> scopes;
        for (const QString& database : m_databases) {
            scopes.append({type, {database}});
        }
        return scopes;
    }

    Result<Part> listScope(const Scope& scope) const
    {
        if (scope.container.size() == 2) {
            TRY_LET(found, unlessMissing(listSchema(scope)));
            const QString gap =
                "The schema " + sql::quoteName(scope.container) + " was dropped, or the role cannot read it.";
            return Part{std::move(found).value_or(Catalog{.gaps = {gap}})};
        }
        const QString limit =
            scope.type == ObjectType::Procedure ? QString() : " LIMIT " + QString::number(showRowLimit);
        TRY_LET(shown, unlessRefused(m_connection.read(scope.show() + limit, m_stop)));
        if (!shown || shown->rows.size() >= showRowLimit) {
            return scope.container.isEmpty() ? Part{{}, inEachDatabase(scope.type)} : inEachSchema(scope);
        }
        Part part;
        const QStringView column = scope.type == ObjectType::Procedure ? u"catalog_name" : u"database_name";
        for (qsizetype row = 0; row < shown->rows.size(); ++row) {
            if (!scope.container.isEmpty() || m_databases.contains(unquoted(shown->value(row, column)))) {
                addRow(part.found, scope.type, *shown, row);
            }
        }
        return part;
    }

    Result<Part> inEachSchema(const Scope& scope) const
    {
        const QString& database = scope.container.first();
        const QString show = "SHOW SCHEMAS IN DATABASE " + sql::quoteName(database);
        TRY_LET(names, unlessMissing(showNames(m_connection, show, m_stop)));
        if (!names) {
            return Part{{.gaps = {lacksDatabase(database)}}};
        }
        Part part;
        for (const QString& schema : *names) {
            if (schema != u"INFORMATION_SCHEMA") {
                part.narrower.append({scope.type, {database, schema}});
            }
        }
        return part;
    }

    Result<Catalog> listSchema(const Scope& scope) const
    {
        Catalog catalog;
        const auto add = [&](const ResultSet& page, qsizetype row) {
            addRow(catalog, scope.type, page, row);
        };
        if (scope.type != ObjectType::Procedure) {
            TRY(showAll(m_connection, scope.show(), m_stop, add));
            return catalog;
        }
        // SHOW PROCEDURES cannot page.
        TRY_LET(shown, m_connection.read(scope.show(), m_stop));
        for (qsizetype row = 0; row < shown.rows.size(); ++row) {
            add(shown, row);
        }
        if (shown.rows.size() >= showRowLimit) {
            const QString schema = sql::quoteName(scope.container);
            TRY_LET(ddl, readSchemaDdl(m_connection, schema, m_stop));
            if (!ddl || !listProceduresIn(*ddl, catalog)) {
                catalog.gaps.append("Only the first 10,000 procedures of " + schema + " could be listed.");
            }
        }
        return catalog;
    }

    Connection& m_connection;
    const std::set<QString> m_databases;
    const std::stop_token m_stop;
};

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

Result<Catalog> readCatalog(Connection& connection, const QStringList& databases, CatalogDepth depth,
                            const std::stop_token& stop)
{
    const QDateTime readAt = QDateTime::currentDateTimeUtc();
    auto readingWarehouses = std::async(std::launch::async, [&] { return readWarehouses(connection, stop); });
    TRY_LET(catalog, Lister(connection, databases, stop).list());
    TRY_LET(warehouses, readingWarehouses.get());
    catalog.warehouses = warehouses;
    catalog.readAt = readAt;
    if (warehouses.size() >= showRowLimit) {
        catalog.gaps.append("Only the first 10,000 warehouses could be listed.");
    }
    if (depth == CatalogDepth::Definitions) {
        TRY(readDefinitions(connection, catalog, stop));
    }
    return std::move(catalog);
}

} // namespace snowdesk
