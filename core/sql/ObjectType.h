#pragma once

#include <QStringList>

namespace snowdesk {

enum class ObjectType { Table, Task, DynamicTable, Procedure };

// In the order of ObjectType. These are SQL's words for them, and those of snowdesk.json.
inline const QStringList objectTypeNames = {"table", "task", "dynamic table", "procedure"};

inline const QString& typeName(ObjectType type)
{
    return objectTypeNames[qsizetype(type)];
}

} // namespace snowdesk
