#include "core/warehouse/Assignment.h"

#include "core/base/Text.h"

namespace snowdesk {

Assignment assignmentOf(const ProjectFile& project, const sql::ObjectName& name, ObjectType type)
{
    const auto settings = project.objects.find(name.sql());
    if (settings != project.objects.end() && settings->properties.contains(warehouseProperty)) {
        return {settings->properties.value(warehouseProperty), QStringLiteral("object")};
    }
    const auto fits = [](const QString& pattern, const QString& text) {
        return pattern.isEmpty() || matchesGlob(pattern, text);
    };
    for (qsizetype index = 0; index < project.rules.size(); ++index) {
        const Rule& rule = project.rules[index];
        if (fits(rule.name, name.name) && fits(rule.schema, name.schema) && fits(rule.type, typeName(type)) &&
            rule.properties.contains(warehouseProperty)) {
            return {rule.properties.value(warehouseProperty), "rule " + QString::number(index + 1)};
        }
    }
    return {{}, QStringLiteral("default")};
}

ProjectFile withWarehouse(ProjectFile project, const QStringList& objects, const QString& warehouse)
{
    for (const QString& object : objects) {
        ObjectSettings& settings = project.objects[object];
        if (warehouse.isEmpty()) {
            settings.properties.remove(warehouseProperty);
        } else {
            settings.properties.insert(warehouseProperty, warehouse);
        }
        if (settings == ObjectSettings()) {
            project.objects.remove(object);
        }
    }
    return project;
}

} // namespace snowdesk
