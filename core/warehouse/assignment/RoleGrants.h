#pragma once

#include "core/account/Connection.h"

#include <QHash>
#include <QSet>

namespace snowdesk {

// What roles hold of the privileges that running a task needs: themselves, through the roles granted to
// them, and through PUBLIC. All names are stored names.
class RoleGrants {
public:
    // One round trip for each of these roles, and each below them, that has not been read yet.
    // An empty name, for an owner that is not known, is passed over.
    Status read(Connection& connection, QStringList roles, const std::stop_token& stop);

    // Nothing when no grant was found and some could not be read.
    std::optional<bool> mayUse(const QString& role, const QString& warehouse) const;
    std::optional<bool> mayExecuteTasks(const QString& role) const;
    bool inherits(const QString& role, const QString& other) const;

private:
    struct Held {
        bool complete = false;
        QStringList roles;
        QSet<QString> warehouses;
        QSet<QString> onAccount;
    };

    static Held heldIn(const ResultSet& grants);
    std::optional<bool> holds(const QString& role, const std::function<bool(const Held&)>& has) const;

    QHash<QString, Held> m_byRole;
};

} // namespace snowdesk
