#include "core/project/ProjectFile.h"

#include "core/project/TypedNames.h"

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
    auto found = std::ranges::find(environments, connectionName, &Environment::connection);
    // A connection that variables define has no letter case.
    if (found == environments.end()) {
        found = std::ranges::find_if(environments, [&](const Environment& environment) {
            return environment.connection.compare(connectionName, Qt::CaseInsensitive) == 0;
        });
    }
    return found == environments.end() ? nullptr : &*found;
}

Result<Environment> ProjectFile::environmentNamed(const QString& name) const
{
    QStringList known;
    for (const Environment& environment : environments) {
        if (environment.name == name.toLower()) {
            return environment;
        }
        known.append(environment.name);
    }
    return fail("There is no environment named " + name + '.',
                known.isEmpty() ? "The project defines none." : "Choose one of: " + known.join(", ") + '.',
                {fileName});
}

QStringList ProjectFile::ownDatabases() const
{
    QStringList names = databases;
    // The keys are sorted, and '/' follows '.', so each step passes over one database's objects.
    for (auto entry = objects.begin(); entry != objects.end();
         entry = objects.lowerBound(names.last() + '/')) {
        names.append(sql::quoteName(ObjectKey::parse(entry.key()).value().name.database));
    }
    names.removeDuplicates();
    return names;
}

} // namespace snowdesk
