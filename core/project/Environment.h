#pragma once

#include "core/sql/Names.h"

#include <QMap>

namespace snowdesk {

// From the project's name to the account's, both in SQL form.
using NameMap = QMap<QString, QString>;

// Where a project is pushed to. A name that it does not map stays as the project has it.
struct Environment {
    QString name;
    QString connection;
    bool production = false;
    NameMap databases;
    NameMap warehouses;

    // What the account calls the project's object or warehouse.
    sql::ObjectName object(sql::ObjectName inProject) const;
    QString warehouse(const QString& inProject) const { return warehouses.value(inProject, inProject); }

    // The way back, for a stored name. No two databases map to one, so there is only one answer.
    QString projectDatabase(const QString& inAccount) const;

    bool operator==(const Environment&) const = default;
};

} // namespace snowdesk
