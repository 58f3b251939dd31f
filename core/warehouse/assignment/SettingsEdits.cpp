#include "core/warehouse/assignment/SettingsEdits.h"

#include "core/project/TypedNames.h"

#include <QRegularExpression>

#include <cmath>

namespace snowdesk {
namespace {

template <typename File, typename Visit>
void forEachValueSet(File& project, Visit visit)
{
    for (auto& rule : project.rules) {
        visit(rule.properties);
    }
    for (auto& settings : project.objects) {
        visit(settings.properties);
    }
}

template <typename Item>
void replaceOrAdd(QList<Item>& items, const QString& former, const Item& item)
{
    const auto found = std::ranges::find(items, former.toLower(), &Item::name);
    (found == items.end() ? items.emplace_back() : *found) = item;
}

} // namespace

QString meantValue(const ProjectFile& project, const QString& property, const QString& typed,
                   const QList<Warehouse>& warehouses)
{
    const auto definition = project.property(property);
    const auto maps = [&](const Environment& environment) {
        return environment.warehouses.contains(typed.trimmed().toUpper());
    };
    return definition && definition->type == PropertyType::Warehouse &&
                   std::ranges::none_of(project.environments, maps)
               ? quotedIfListed(typed, warehouses)
               : typed;
}

Status setOwnValue(ProjectFile& project, const QList<ObjectRow>& objects, const QString& property,
                   const QString& typed, const QList<Warehouse>& warehouses)
{
    TRY_LET(definition, project.property(property));
    TRY_LET(value, definition.valueFrom(meantValue(project, property, typed, warehouses)));
    bool applied = false;
    for (const ObjectRow& row : objects) {
        if (!definition.appliesTo(typeName(row.object->type))) {
            continue;
        }
        applied = true;
        if (!value.isEmpty()) {
            project.objects[row.fullName].properties.insert(definition.name, value);
        } else if (project.objects.contains(row.fullName)) {
            project.objects[row.fullName].properties.remove(definition.name);
        }
    }
    if (!applied) {
        return fail(QString("%1 applies only to objects of type %2.")
                        .arg(definition.name, definition.objectTypes.join(", ")));
    }
    return {};
}

void replaceWarehouse(ProjectFile& project, const QString& from, const QString& to)
{
    forEachValueSet(project, [&](Properties& values) {
        if (values.value(warehouseProperty) == from) {
            values.insert(warehouseProperty, to);
        }
    });
}

void removeLoads(ProjectFile& project, const QList<ObjectRow>& tables)
{
    for (const ObjectRow& row : tables) {
        project.objects[row.fullName].load.reset();
    }
}

void defineProperty(ProjectFile& project, const QString& former, const PropertyDefinition& definition)
{
    replaceOrAdd(project.properties, former, definition);
    forEachValueSet(project, [&](Properties& values) {
        if (values.contains(former)) {
            const QString value = values.take(former);
            values.insert(definition.name.trimmed(), value);
        }
    });
}

Status removeProperty(ProjectFile& project, const QString& name)
{
    TRY_LET(definition, project.property(name));
    if (!project.properties.removeOne(definition)) {
        return fail(definition.name + " is built in, and cannot be removed.");
    }
    forEachValueSet(project, [&](Properties& values) { values.remove(definition.name); });
    project.rules.removeIf([](const Rule& rule) { return rule.properties.isEmpty(); });
    return {};
}

qsizetype countUses(const ProjectFile& project, const QString& property)
{
    qsizetype uses = 0;
    forEachValueSet(project, [&](const Properties& values) { uses += values.count(property); });
    return uses;
}

Status defineEnvironment(ProjectFile& project, const QString& former, Environment environment,
                         const EnvironmentNames& typed)
{
    const auto take = [](auto& setting, const std::optional<QString>& text, auto read) -> Status {
        if (text) {
            TRY_LET(value, read(*text));
            setting = value;
        }
        return {};
    };
    TRY(take(environment.databases, typed.databases, nameMap));
    TRY(take(environment.shared, typed.shared, nameList));
    TRY(take(environment.warehouses, typed.warehouses, nameMap));
    TRY(take(environment.package, typed.package, optionalName));
    TRY(take(environment.application, typed.application, optionalName));
    replaceOrAdd(project.environments, former, environment);
    return {};
}

Result<std::optional<qint64>> parseSizeLimit(const QString& typed)
{
    // A fraction needs a unit, because 1.000 is a thousand to some and one to others.
    static const QRegularExpression size(QRegularExpression::anchoredPattern(
        R"((\d{1,15}|\d{1,3}(?:,\d{3}){1,4})|(\d{1,6}(?:\.\d{1,2})?) ?([KMGT])B?)"));
    if (typed.trimmed().isEmpty()) {
        return std::nullopt;
    }
    const auto match = size.match(typed.trimmed().toUpper());
    if (!match.hasMatch()) {
        return fail(typed + " is not a size.", "Write it as 5000, 2.5M or 10 GB.");
    }
    if (match.hasCaptured(1)) {
        return match.captured(1).remove(',').toLongLong();
    }
    return std::llround(match.captured(2).toDouble() *
                        std::pow(1000, QString(" KMGT").indexOf(match.captured(3))));
}

} // namespace snowdesk
