#include "core/project/ProjectFile.h"

#include <algorithm>

namespace snowdesk {

QList<PropertyDefinition> ProjectFile::allProperties() const
{
    return QList{warehouseDefinition} + properties;
}

Result<PropertyDefinition> ProjectFile::property(const QString& name) const
{
    QStringList known;
    for (const PropertyDefinition& definition : allProperties()) {
        if (definition.name.compare(name, Qt::CaseInsensitive) == 0) {
            return definition;
        }
        known.append(definition.name);
    }
    return fail("There is no property named " + name + '.',
                "Define it, or use one of: " + known.join(", ") + '.');
}

const Environment* ProjectFile::environmentFor(const QString& connectionName) const
{
    const auto found = std::ranges::find(environments, connectionName, &Environment::connection);
    return found == environments.end() ? nullptr : &*found;
}

} // namespace snowdesk
