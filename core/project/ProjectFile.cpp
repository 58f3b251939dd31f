#include "core/project/ProjectFile.h"

#include "core/project/TypedNames.h"

#include <algorithm>

namespace snowdesk {
namespace {

// Compares addresses alone, which is several times as quick as reading each text.
bool isCopyOf(const ObjectSettings& one, const ObjectSettings& other)
{
    const auto textsOf = [](const LoadDefinition& load) {
        return std::tuple(load.templateName.constData(), load.source.constData(), load.keys.bytes.constData(),
                          load.columns.bytes.constData(), load.loadTime.constData(),
                          load.hashDiff.constData());
    };
    return one.properties.isSharedWith(other.properties) && one.load.has_value() == other.load.has_value() &&
           (!one.load || (textsOf(*one.load) == textsOf(*other.load) &&
                          one.load->mapping.isSharedWith(other.load->mapping)));
}

} // namespace

std::optional<QStringList> ProjectFile::objectsEditedSince(const ProjectFile& earlier) const
{
    constexpr qsizetype few = 20;
    ProjectFile sameObjects = *this;
    sameObjects.objects = earlier.objects;
    if (objects.size() != earlier.objects.size() || sameObjects != earlier) {
        return std::nullopt;
    }
    QStringList names;
    auto was = earlier.objects.begin();
    for (auto now = objects.begin(); now != objects.end() && !objects.isSharedWith(earlier.objects);
         ++now, ++was) {
        if (!now.key().isSharedWith(was.key()) || names.size() > few) {
            return std::nullopt;
        }
        if (!isCopyOf(*now, *was)) {
            names.append(now.key());
        }
    }
    return names;
}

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
