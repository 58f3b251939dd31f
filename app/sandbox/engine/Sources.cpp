#include "app/sandbox/engine/Sources.h"

#include "app/sandbox/engine/Connector.h"
#include "app/sandbox/engine/Conversions.h"

namespace snowdesk::sandbox {
namespace {

Rows tableFunction(Statement& statement)
{
    statement.expect('(');
    const Path name = statement.path(Kind::View);
    if (name[0] != "SNOWFLAKE") {
        statement.context.require(Kind::Database, name.first(1));
    }
    if (name[1] != "INFORMATION_SCHEMA") {
        refuseMissing(Kind::View, name);
    }
    Rows rows = queryHistory(statement, name[2]);
    statement.expect(')');
    return rows;
}

Rows namedSource(Statement& statement)
{
    const Path name = statement.path(Kind::Table);
    if (name == Path{"SNOWFLAKE", "ACCOUNT_USAGE", "SNOWPIPE_STREAMING_CHANNEL_HISTORY"}) {
        return channelHistory(statement.catalog);
    }
    if (name[1] == "INFORMATION_SCHEMA") {
        return informationView(statement, name);
    }
    if (const Object* view = statement.context.find(Kind::View, name)) {
        return connectorView(statement.context, *view);
    }
    Rows empty;
    for (const Column& column : statement.context.require(Kind::Table, name).columns) {
        empty.fields.append({column.name, {{}, typeOf(column.type)}});
    }
    return empty;
}

} // namespace

Rows readSource(Statement& statement)
{
    statement.useWarehouse();
    if (!statement.accept("ERROR_TABLE")) {
        return statement.accept("TABLE") ? tableFunction(statement) : namedSource(statement);
    }
    statement.expect('(');
    const Object& table = statement.existing(Kind::Table);
    statement.expect(')');
    return errorTable(statement.catalog, table);
}

} // namespace snowdesk::sandbox
