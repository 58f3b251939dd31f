#include "core/warehouse/assignment/SettingsTables.h"

#include "core/base/Text.h"
#include "core/project/TypedNames.h"
#include "core/warehouse/generation/LoadTemplates.h"

namespace snowdesk {

SettingsTable rulesTable(const ProjectFile& project, const QList<ObjectRow>& objects)
{
    SettingsTable table{{"Rule", "Matches", "Sets", "Objects", "Decides"}};
    for (const Rule& rule : project.rules) {
        const qsizetype number = table.rows.size() + 1;
        QList<PropertyDefinition> set = project.allProperties();
        set.removeIf(
            [&](const PropertyDefinition& property) { return !rule.properties.contains(property.name); });
        qsizetype matched = 0;
        qsizetype decided = 0;
        for (const ObjectRow& row : objects) {
            if (matches(rule, *row.object)) {
                ++matched;
                decided += int(std::ranges::any_of(set, [&](const PropertyDefinition& property) {
                    return assignmentOf(project, *row.object, property).rule == number;
                }));
            }
        }
        table.rows.append({QString::number(number), conditionText(rule), nameMapText(rule.properties),
                           grouped(matched), grouped(decided)});
    }
    return table;
}

SettingsTable propertiesTable(const ProjectFile& project)
{
    SettingsTable table{{"Property", "Type", "Choices", "Default", "Applies to"}};
    for (const PropertyDefinition& property : project.allProperties()) {
        table.rows.append({property.name, propertyTypeNames[int(property.type)], property.choices.join(", "),
                           property.defaultValue,
                           property.objectTypes.isEmpty() ? "all objects" : property.objectTypes.join(", ")});
    }
    return table;
}

SettingsTable parametersTable(const ProjectFile& project)
{
    SettingsTable table{{"Parameter", "Value"}};
    for (const auto& [name, value] : project.parameters.asKeyValueRange()) {
        table.rows.append({name, value});
    }
    return table;
}

SettingsTable environmentsTable(const ProjectFile& project)
{
    SettingsTable table{{"Environment", "Connection", "Production", "Databases", "Shared", "Warehouses",
                         "Package", "Application"}};
    for (const Environment& environment : project.environments) {
        table.rows.append({environment.name, environment.connection, environment.production ? "yes" : "no",
                           nameMapText(environment.databases), environment.shared.join(", "),
                           nameMapText(environment.warehouses), environment.package,
                           environment.application});
    }
    return table;
}

SettingsTable templatesTable(const ProjectFile& project)
{
    SettingsTable table{{"Template", "Origin"}};
    for (const QString& name : allTemplates(project)) {
        const QString own = shippedTemplates.contains(name) ? "edited" : "yours";
        table.rows.append({name, project.templates.contains(name) ? own : "shipped"});
    }
    return table;
}

} // namespace snowdesk
