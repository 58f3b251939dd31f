#include "core/account/Catalog.h"

#include <array>

namespace snowdesk {

QString typeName(ObjectType type)
{
    static const std::array<QString, 4> names = {"table", "task", "dynamic table", "procedure"};
    return names.at(size_t(type));
}

} // namespace snowdesk
