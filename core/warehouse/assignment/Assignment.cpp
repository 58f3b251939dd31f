#include "core/warehouse/assignment/Assignment.h"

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

QString Assignment::source() const
{
    if (rule > 0) {
        return "rule " + QString::number(rule);
    }
    return own ? QStringLiteral("object") : QStringLiteral("default");
}

Assignment assignmentOf(const QList<Rule>& rules, const Properties& own, const CatalogObject& object,
                        const PropertyDefinition& property, int ruledOut)
{
    if (!property.appliesTo(typeName(object.type))) {
        return {};
    }
    if (own.contains(property.name)) {
        return {.value = own.value(property.name), .own = true};
    }
    for (int index = ruledOut; index < rules.size(); ++index) {
        if (matches(rules[index], object) && rules[index].properties.contains(property.name)) {
            return {.value = rules[index].properties.value(property.name), .rule = index + 1};
        }
    }
    return {property.defaultValue};
}

Assignment assignmentOf(const ProjectFile& project, const CatalogObject& object,
                        const PropertyDefinition& property)
{
    const auto settings = project.objects.find(object.fullName());
    return assignmentOf(project.rules,
                        settings == project.objects.end() ? Properties() : settings->properties, object,
                        property);
}

Assignment warehouseOf(const ProjectFile& project, const CatalogObject& object)
{
    return assignmentOf(project, object, warehouseDefinition);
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
