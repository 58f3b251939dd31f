#pragma once

#include "core/sql/Procedure.h"

#include <QHash>

#include <memory>

namespace snowdesk::sandbox {

// Applications and their packages are databases, and dynamic tables are tables: they share those names.
// The journal stores these numbers, so a new kind goes last.
enum class Kind {
    Role,
    Warehouse,
    Database,
    Schema,
    Table,
    View,
    Task,
    Procedure,
    Pipe,
    Stage,
    Channel,
    ClassicChannel,
    Version,
    Streamlit
};

// Stored names, outermost first. A procedure's ends with its argument types, and a channel's starts with
// that of its pipe or table.
using Path = QStringList;

// Named as the columns of SHOW wherever SHOW has one. Times are milliseconds since 1970.
using Properties = QHash<QString, QString>;

struct Column {
    QString name;
    QString type; // in full, as DESC TABLE spells it
    bool nullable = true;
    QString defaultValue;
    QString expression;  // of a virtual column
    QString numbering;   // of an AUTOINCREMENT column: "start 1 increment 1"
    int keySequence = 0; // its place in the primary key, from 1
};

struct Grant {
    QString privilege;
    QString granteeType;
    QString grantee;

    bool operator==(const Grant&) const = default;
};

struct Object {
    Kind kind = Kind::Table;
    Path path;
    Properties properties;
    QList<Column> columns;
    QList<Grant> grants;
    std::shared_ptr<const sql::Procedure> procedure;
    qint64 created = 0;

    QString operator[](const QString& property) const { return properties.value(property); }
};

qint64 now();

} // namespace snowdesk::sandbox
