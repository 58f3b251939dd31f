#pragma once

#include "core/warehouse/assignment/ObjectList.h"

// Changes to a project's settings that take more than an assignment. Values are as the user typed them.
namespace snowdesk {

// What `typed` means as a value of `property`: see quotedIfListed. A name that an environment maps is the
// project's own, and stays.
QString meantValue(const ProjectFile& project, const QString& property, const QString& typed,
                   const QList<Warehouse>& warehouses);

// Blank text removes the own value. Objects that the property does not apply to are passed over, but at least
// one must remain.
Status setOwnValue(ProjectFile& project, const QList<ObjectRow>& objects, const QString& property,
                   const QString& typed, const QList<Warehouse>& warehouses = {});

// Gives every object and rule that has the warehouse `from` the warehouse `to`. Both are in SQL form.
void replaceWarehouse(ProjectFile& project, const QString& from, const QString& to);

void removeLoads(ProjectFile& project, const QList<ObjectRow>& tables);

// Replaces the definition named `former`, taking its values along to the new name, or else adds one.
void defineProperty(ProjectFile& project, const QString& former, const PropertyDefinition& definition);

// Also removes its values, and the rules that set nothing else.
Status removeProperty(ProjectFile& project, const QString& name);

// How many objects and rules set it.
qsizetype countUses(const ProjectFile& project, const QString& property);

// Parts of an environment as typed. What is not given stays.
struct EnvironmentNames {
    std::optional<QString> databases;
    std::optional<QString> shared;
    std::optional<QString> warehouses;
    std::optional<QString> package;
    std::optional<QString> application;
};

// Replaces the environment named `former`, or else adds one.
Status defineEnvironment(ProjectFile& project, const QString& former, Environment environment,
                         const EnvironmentNames& typed);

// "5000", "5,000", "2.5M" or "10 GB". Blank text is no limit.
Result<std::optional<qint64>> parseSizeLimit(const QString& typed);

} // namespace snowdesk
