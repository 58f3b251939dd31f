#include "core/warehouse/Assignment.h"

#include "core/base/Text.h"

#include <algorithm>

namespace snowdesk {
namespace {

QString rangeText(const SizeRange& range, const QString& unit)
{
    if (range.least && range.most) {
        return ", " + grouped(*range.least) + " to " + counted(*range.most, unit);
    }
    if (range.least) {
        return ", " + counted(*range.least, unit) + " or more";
    }
    return range.most ? ", up to " + counted(*range.most, unit) : QString();
}

} // namespace

bool matches(const Rule& rule, const CatalogObject& object)
{
    const auto fits = [](const QString& pattern, const QString& text) {
        return pattern.isEmpty() || matchesGlob(pattern, text);
    };
    return fits(rule.name, object.name.name) && fits(rule.schema, object.name.schema) &&
           (rule.type.isEmpty() ? object.type != ObjectType::Procedure
                                : rule.type == typeName(object.type)) &&
           rule.rows.admits(object.rows) && rule.bytes.admits(object.bytes);
}

Assignment assignmentOf(const ProjectFile& project, const CatalogObject& object,
                        const PropertyDefinition& property)
{
    if (!property.appliesTo(typeName(object.type))) {
        return {{}, QStringLiteral("default")};
    }
    const auto settings = project.objects.find(object.fullName());
    if (settings != project.objects.end() && settings->properties.contains(property.name)) {
        return {settings->properties.value(property.name), QStringLiteral("object")};
    }
    for (qsizetype index = 0; index < project.rules.size(); ++index) {
        const Rule& rule = project.rules[index];
        if (matches(rule, object) && rule.properties.contains(property.name)) {
            return {rule.properties.value(property.name), "rule " + QString::number(index + 1)};
        }
    }
    return {property.defaultValue, QStringLiteral("default")};
}

Assignment warehouseOf(const ProjectFile& project, const CatalogObject& object)
{
    return assignmentOf(project, object, {warehouseProperty, PropertyType::Warehouse});
}

bool needsCatalog(const ProjectFile& project)
{
    const auto asksTheAccount = [](const Rule& rule) {
        return rule.rows.limits() || rule.bytes.limits() || rule.type == typeName(ObjectType::Procedure);
    };
    return std::ranges::any_of(project.rules, asksTheAccount) ||
           std::any_of(project.objects.keyBegin(), project.objects.keyEnd(),
                       [](const QString& key) { return key.endsWith(')'); });
}

QString conditionText(const Rule& rule)
{
    return (rule.type.isEmpty() ? "object" : rule.type) + 's' +
           (rule.name.isEmpty() ? "" : " named " + rule.name) +
           (rule.schema.isEmpty() ? "" : " in " + rule.schema) + rangeText(rule.rows, "row") +
           rangeText(rule.bytes, "byte");
}

} // namespace snowdesk
