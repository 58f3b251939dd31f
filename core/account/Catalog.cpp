#include "core/account/Catalog.h"

namespace snowdesk {

QString typeName(ObjectType type)
{
    switch (type) {
    case ObjectType::Task:
        return "task";
    case ObjectType::DynamicTable:
        return "dynamic table";
    case ObjectType::Table:
        break;
    }
    return "table";
}

} // namespace snowdesk
