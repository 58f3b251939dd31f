#pragma once

#include "core/sql/Names.h"

#include <QMap>

namespace snowdesk {

// From the project's name to the account's, both in SQL form.
using NameMap = QMap<QString, QString>;

// Where a project is pushed to. A name that it does not map stays as the project has it, which for a database
// has to be allowed: see isConfined.
struct Environment {
    QString name;
    QString connection;
    bool production = false;
    NameMap databases;
    NameMap warehouses;
    // In SQL form, like the maps.
    QStringList shared; // databases and applications that it uses under the same name as others do
    QString package;    // empty for that of snowflake.yml
    QString application;

    // Whether it keeps to the databases that it maps or shares. Only a production environment that maps none
    // takes all of the project's names as they are.
    bool isConfined() const { return !name.isEmpty() && !(production && databases.isEmpty()); }
    // Whether it may use the account's database or application of that name, in SQL form.
    bool admits(const QString& inAccount) const;

    // What the account calls the project's object or warehouse.
    sql::ObjectName object(sql::ObjectName inProject) const;
    QString warehouse(const QString& inProject) const { return warehouses.value(inProject, inProject); }

    // The way back, for a stored name. No two databases map to one, so there is only one answer.
    QString projectDatabase(const QString& inAccount) const;

    bool operator==(const Environment&) const = default;
};

} // namespace snowdesk
