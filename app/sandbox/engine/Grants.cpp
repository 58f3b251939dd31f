#include "app/sandbox/engine/Grants.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Show.h"
#include "core/sql/Names.h"

// A role that is granted to another is stored as USAGE on it, which is how SHOW GRANTS lists it.
namespace snowdesk::sandbox {
namespace {

QStringList privilegesOf(Kind kind)
{
    switch (kind) {
    case Kind::View:
        return {"SELECT", "REFERENCES"};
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

Rows changeAccountGrant(Statement& statement, bool granting)
{
    statement.expect(granting ? "TO" : "FROM");
    statement.accept("ROLE");
    const Object& role = statement.existing(Kind::Role);
    statement.expectEnd();
    statement.catalog.update(role, {{"execute_task", granting ? "Y" : "N"}});
    return Rows::status();
}

Rows changeGrants(Statement& statement, bool granting)
{
    if (statement.accept("EXECUTE TASK ON ACCOUNT")) {
        return changeAccountGrant(statement, granting);
    }
    QStringList privileges = statement.peek().is("ROLE") ? QStringList("USAGE") : readPrivileges(statement);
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

QList<Grant> grantsOn(const Object& object)
{
    QList<Grant> grants = object.grants;
    if (!object["owner"].isEmpty()) {
        grants.prepend(
            {"OWNERSHIP", object["application"].isEmpty() ? "ROLE" : "APPLICATION", object["owner"]});
    }
    return grants;
}

void addGrant(Rows& result, const Object& object, const Grant& given)
{
    result.add({{"created_on", QString::number(object.created)},
                {"privilege", given.privilege},
                {"granted_on", kindName(object.kind).toUpper()},
                {"name", sql::quoteName(object.path.mid(0, 3)) + object.path.value(3)},
                {"granted_to", given.granteeType},
                {"grantee_name", given.grantee},
                {"grant_option", given.privilege == "OWNERSHIP" ? "true" : "false"},
                {"granted_by", object["owner"]}});
}

void addGrantsTo(Rows& result, const Catalog& catalog, const Object& role)
{
    const QString& name = role.path.first();
    if (role["execute_task"] != "N") {
        result.add({{"privilege", "EXECUTE TASK"},
                    {"granted_on", "ACCOUNT"},
                    {"name", accountName},
                    {"granted_to", "ROLE"},
                    {"grantee_name", name}});
    }
    for (int kind = 0; kind <= int(Kind::Stage); ++kind) {
        for (const Object* object : catalog.under(Kind(kind), {})) {
            for (const Grant& given : grantsOn(*object)) {
                if (given.granteeType == "ROLE" && given.grantee == name &&
                    result.rows.size() < showRowLimit) {
                    addGrant(result, *object, given);
                }
            }
        }
    }
}

QStringList withInherited(const Catalog& catalog, const QString& role)
{
    QStringList roles = {role, "PUBLIC"};
    for (qsizetype next = 0; next < roles.size(); ++next) {
        for (const Object* other : catalog.under(Kind::Role, {})) {
            if (other->grants.contains(Grant{"USAGE", "ROLE", roles[next]}) &&
                !roles.contains(other->path[0])) {
                roles.append(other->path[0]);
            }
        }
    }
    return roles;
}

} // namespace

bool mayUse(const Catalog& catalog, const QString& role, const Object& warehouse)
{
    return std::ranges::any_of(withInherited(catalog, role), [&](const QString& held) {
        return warehouse["owner"] == held || warehouse.grants.contains(Grant{"USAGE", "ROLE", held});
    });
}

bool mayExecuteTasks(const Catalog& catalog, const QString& role)
{
    return std::ranges::any_of(withInherited(catalog, role), [&](const QString& held) {
        const Object* found = catalog.find(Kind::Role, {held});
        return found && (*found)["execute_task"] != "N";
    });
}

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
    Rows result = Rows::withColumns(
        "created_on:time privilege granted_on name granted_to grantee_name grant_option granted_by");
    if (statement.accept("TO ROLE")) {
        addGrantsTo(result, statement.catalog, statement.existing(Kind::Role));
        return result;
    }
    statement.expect("ON");
    const Object& object = statement.existing(statement.objectKind());
    for (const Grant& given : grantsOn(object)) {
        addGrant(result, object, given);
    }
    return result;
}

} // namespace snowdesk::sandbox
