#include "app/sandbox/engine/Commands.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

QStringList privilegesOf(Kind kind)
{
    switch (kind) {
    case Kind::Table:
        return {"SELECT", "INSERT", "UPDATE", "DELETE", "TRUNCATE", "REFERENCES", "EVOLVE SCHEMA"};
    case Kind::Pipe:
    case Kind::Task:
        return {"OPERATE", "MONITOR"};
    case Kind::Warehouse:
        return {"USAGE", "OPERATE", "MONITOR", "MODIFY"};
    case Kind::Schema:
        return {"USAGE", "MONITOR", "CREATE TABLE", "CREATE PIPE", "CREATE PROCEDURE"};
    case Kind::Stage:
        return {"READ", "WRITE"};
    default:
        return {"USAGE"};
    }
}

QStringList readPrivileges(Statement& statement)
{
    QStringList privileges;
    do {
        QStringList words;
        while (statement.peek().kind == sql::TokenKind::Word && !statement.peek().is("ON")) {
            words.append(statement.take().text.toString().toUpper());
        }
        privileges.append(words.join(' '));
    } while (statement.accept(','));
    statement.expect("ON");
    return privileges;
}

Rows changeGrants(Statement& statement, bool granting)
{
    QStringList privileges = readPrivileges(statement);
    Object object = statement.existing(statement.objectKind());
    statement.expect(granting ? "TO" : "FROM");
    const bool toApplication = statement.accept("APPLICATION");
    statement.accept("ROLE");
    const QString grantee = statement.existing(toApplication ? Kind::Database : Kind::Role).path.first();
    statement.expectEnd();
    if (statement.context.redacts(object)) {
        statement.context.requireOwned(object);
    }
    if (privileges == QStringList{"ALL"} || privileges == QStringList{"ALL PRIVILEGES"}) {
        privileges = privilegesOf(object.kind);
    }
    for (const QString& privilege : privileges) {
        if (!privilegesOf(object.kind).contains(privilege)) {
            refuseCompilation(3008, "42601",
                              QString("Invalid object type '%1' for privilege '%2'.")
                                  .arg(kindName(object.kind).toUpper(), privilege));
        }
        const Grant given{privilege, toApplication ? "APPLICATION" : "ROLE", grantee};
        object.grants.removeAll(given);
        if (granting) {
            object.grants.append(given);
        }
    }
    statement.catalog.put(object);
    return Rows::status();
}

} // namespace

Rows grant(Statement& statement)
{
    return changeGrants(statement, true);
}

Rows revoke(Statement& statement)
{
    return changeGrants(statement, false);
}

Rows showGrants(Statement& statement)
{
    statement.expect("ON");
    const Object& object = statement.existing(statement.objectKind());
    QList<Grant> grants = object.grants;
    if (!object["owner"].isEmpty()) {
        grants.prepend(
            {"OWNERSHIP", object["application"].isEmpty() ? "ROLE" : "APPLICATION", object["owner"]});
    }
    Rows result = Rows::withColumns(
        "created_on:time privilege granted_on name granted_to grantee_name grant_option granted_by");
    for (const Grant& given : grants) {
        result.add({{"created_on", QString::number(object.created)},
                    {"privilege", given.privilege},
                    {"granted_on", kindName(object.kind).toUpper()},
                    {"name", sql::quoteName(object.path.mid(0, 3)) + object.path.value(3)},
                    {"granted_to", given.granteeType},
                    {"grantee_name", given.grantee},
                    {"grant_option", given.privilege == "OWNERSHIP" ? "true" : "false"},
                    {"granted_by", object["owner"]}});
    }
    return result;
}

} // namespace snowdesk::sandbox
