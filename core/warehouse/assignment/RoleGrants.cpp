#include "core/warehouse/assignment/RoleGrants.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/project/TypedNames.h"

namespace snowdesk {

RoleGrants::Held RoleGrants::heldIn(const ResultSet& grants)
{
    Held held{.complete = grants.rows.size() < showRowLimit};
    for (qsizetype row = 0; row < grants.rows.size(); ++row) {
        const QString privilege = grants.value(row, u"privilege");
        const QString kind = grants.value(row, u"granted_on");
        const QString name = storedName(grants.value(row, u"name"));
        // Owning a role does not pass its privileges on.
        if (kind == u"ROLE" && privilege == u"USAGE") {
            held.roles.append(name);
        } else if (kind == u"WAREHOUSE" && (privilege == u"USAGE" || privilege == u"OWNERSHIP")) {
            held.warehouses.insert(name);
        } else if (kind == u"ACCOUNT") {
            held.onAccount.insert(privilege);
        }
    }
    return held;
}

Status RoleGrants::read(Connection& connection, QStringList roles, const std::stop_token& stop)
{
    // Kept only when whole, so that a cancelled reading leaves no role without those below it.
    QHash<QString, Held> byRole = m_byRole;
    roles.removeAll(QString());
    while (!roles.isEmpty()) {
        roles.append("PUBLIC");
        roles.removeDuplicates();
        roles.removeIf([&](const QString& role) { return byRole.contains(role); });
        TRY_LET(level, mapParallel(roles, connection.width(), [&](const QString& role) -> Result<Held> {
                    TRY_LET(grants, unlessRefused(connection.read(
                                        "SHOW GRANTS TO ROLE " + sql::quoteName(role), stop)));
                    return grants ? heldIn(*grants) : Held();
                }));
        QStringList below;
        for (qsizetype index = 0; index < roles.size(); ++index) {
            byRole.insert(roles[index], level[index]);
            below += level[index].roles;
        }
        roles = below;
    }
    m_byRole = byRole;
    return {};
}

std::optional<bool> RoleGrants::holds(const QString& role, const std::function<bool(const Held&)>& has) const
{
    QStringList roles = {role, "PUBLIC"};
    bool complete = true;
    for (qsizetype next = 0; next < roles.size(); ++next) {
        const Held held = m_byRole.value(roles[next]);
        if (has(held)) {
            return true;
        }
        complete = complete && held.complete;
        roles += held.roles;
        roles.removeDuplicates();
    }
    return complete ? std::optional(false) : std::nullopt;
}

std::optional<bool> RoleGrants::mayUse(const QString& role, const QString& warehouse) const
{
    const auto granted = holds(role, [&](const Held& held) { return held.warehouses.contains(warehouse); });
    // MANAGE WAREHOUSES reaches every warehouse without a grant on it, so then the lack of one proves
    // nothing.
    const auto manages = [](const Held& held) { return held.onAccount.contains("MANAGE WAREHOUSES"); };
    return granted == false && holds(role, manages) == true ? std::nullopt : granted;
}

bool RoleGrants::inherits(const QString& role, const QString& other) const
{
    return role == other || holds(role, [&](const Held& held) { return held.roles.contains(other); }) == true;
}

std::optional<bool> RoleGrants::mayExecuteTasks(const QString& role) const
{
    return holds(role, [](const Held& held) { return held.onAccount.contains("EXECUTE TASK"); });
}

} // namespace snowdesk
