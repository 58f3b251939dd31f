#pragma once

#include "core/sql/Names.h"

#include <QDateTime>

namespace snowdesk {

enum class ObjectType { Table, Task, DynamicTable };

// "table", "task", "dynamic table"
QString typeName(ObjectType type);

struct CatalogObject {
    sql::ObjectName name;
    ObjectType type = ObjectType::Table;
    QString warehouse; // what a task or dynamic table runs on now
    qint64 rows = -1;  // -1 when unknown
    qint64 bytes = -1;
    bool started = false;     // tasks
    QStringList predecessors; // tasks: full names in SQL form. A finalizer lists its root.
};

struct Warehouse {
    QString name;
    QString size;
    QString state;
};

// What the account held when it was last read.
struct Catalog {
    QList<CatalogObject> objects;
    QList<Warehouse> warehouses;
    QDateTime readAt;
};

} // namespace snowdesk
