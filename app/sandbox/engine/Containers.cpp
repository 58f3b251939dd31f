#include "app/sandbox/engine/Commands.h"

namespace snowdesk::sandbox {
namespace {

QString sizeLabel(const QString& written)
{
    static const QStringList keywords = {"XSMALL",  "SMALL",    "MEDIUM",  "LARGE",   "XLARGE",
                                         "XXLARGE", "XXXLARGE", "X4LARGE", "X5LARGE", "X6LARGE"};
    static const QStringList labels = {"X-Small",  "Small",    "Medium",   "Large",    "X-Large",
                                       "2X-Large", "3X-Large", "4X-Large", "5X-Large", "6X-Large"};
    for (qsizetype size = 0; size < labels.size(); ++size) {
        if (written.toUpper() == keywords[size] || written.toUpper() == labels[size].toUpper()) {
            return labels[size];
        }
    }
    refuseValue(written, "WAREHOUSE_SIZE");
}

Rows createWithSchemas(Statement& statement, const QString& kind, const QString& options)
{
    Object database{Kind::Database, statement.newPath(Kind::Database), statement.options(options)};
    database.properties["kind"] = kind;
    if (statement.create(database)) {
        statement.catalog.put({Kind::Schema, database.path + Path{"INFORMATION_SCHEMA"}});
        statement.create({Kind::Schema, database.path + Path{"PUBLIC"}});
        statement.session.schema = database.path + Path{"PUBLIC"};
    }
    return Rows::status();
}

} // namespace

Rows createRole(Statement& statement)
{
    Object role{Kind::Role, statement.newPath(Kind::Role), statement.options("comment")};
    role.properties["execute_task"] = "N"; // a role in an older journal has no such mark, and may
    return statement.created(role);
}

Rows createWarehouse(Statement& statement)
{
    Object warehouse{Kind::Warehouse, statement.newPath(Kind::Warehouse)};
    statement.accept("WITH");
    Properties& properties = warehouse.properties;
    properties = statement.options("warehouse_size auto_suspend auto_resume initially_suspended "
                                   "min_cluster_count max_cluster_count comment");
    properties["size"] = sizeLabel(properties.value("warehouse_size", "XSMALL"));
    properties["state"] = warehouse["initially_suspended"] == "TRUE" ? "SUSPENDED" : "STARTED";
    properties["auto_resume"] = warehouse["auto_resume"].toLower();
    properties["auto_suspend"] = warehouse["auto_suspend"].replace("NULL", "0");
    Rows result = statement.created(warehouse);
    statement.session.warehouse = warehouse.path.first();
    return result;
}

Rows createDatabase(Statement& statement)
{
    return createWithSchemas(statement, "STANDARD", "comment");
}

Rows createPackage(Statement& statement)
{
    return createWithSchemas(statement, "APPLICATION PACKAGE",
                             "comment distribution enable_release_channels");
}

Rows createSchema(Statement& statement)
{
    const Object schema{Kind::Schema, statement.newPath(Kind::Schema), statement.options("comment")};
    Rows result = statement.created(schema);
    if (!statement.context.ownersRights) {
        statement.session.schema = schema.path;
    }
    return result;
}

Rows drop(Statement& statement)
{
    const Kind kind = statement.objectKind();
    const bool optional = statement.accept("IF EXISTS");
    const Path path = statement.identity(kind);
    statement.accept("CASCADE");
    statement.expectEnd();
    if (optional && !statement.context.find(kind, path)) {
        return Rows::status("Drop statement executed successfully (already dropped).");
    }
    statement.context.requireOwned(statement.context.require(kind, path));
    dropObject(statement.catalog, kind, path);
    statement.session.transactionDepth.reset();
    return Rows::status(path.mid(0, 3).last() + " successfully dropped.");
}

} // namespace snowdesk::sandbox
