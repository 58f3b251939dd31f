#include "core/project/Validation.h"

#include <QRegularExpression>
#include <QSet>

namespace snowdesk {
namespace {

template <typename T>
T valueOrThrow(Result<T> result, const QString& owner, const QString& near)
{
    if (!result) {
        throw Malformed{owner + ": " + result.error().text(), near};
    }
    return std::move(*result);
}

// These names stand in templates, CSV headers and folder names, so they are kept plain.
QString settingName(const QString& typed, const QString& what, QSet<QString>& taken)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[a-z][a-z0-9_]{0,63}"));
    const QString name = typed.trimmed().toLower();
    if (!plain.match(name).hasMatch()) {
        throw Malformed{
            QString("\"%1\" cannot name %2. Start with a letter, and use up to 64 letters, digits "
                    "and underscores.")
                .arg(typed, what),
            typed};
    }
    if (taken.contains(name)) {
        throw Malformed{QString("The name %1 is taken, so it cannot name %2.").arg(name, what), typed, true};
    }
    taken.insert(name);
    return name;
}

void normalizeKeys(QMap<QString, QString>& map, const QString& what)
{
    QSet<QString> taken;
    const QMap<QString, QString> written = std::exchange(map, {});
    for (const auto& [name, value] : written.asKeyValueRange()) {
        map.insert(settingName(name, what, taken), value);
    }
}

QString knownObjectType(const QString& typed)
{
    const QString type = typed.simplified().toLower().replace('_', ' ');
    if (!objectTypeNames.contains(type)) {
        throw Malformed{
            QString("%1 is not a type of object. Choose one of: %2.").arg(typed, objectTypeNames.join(", ")),
            typed};
    }
    return type;
}

void normalizeDefinitions(QList<PropertyDefinition>& definitions)
{
    QSet<QString> taken = {warehouseProperty, "object", "effective_warehouse", "set_by"};
    for (PropertyDefinition& definition : definitions) {
        definition.name = settingName(definition.name, "a property", taken);
        for (QString& type : definition.objectTypes) {
            type = knownObjectType(type);
        }
        for (QString& choice : definition.choices) {
            choice = choice.trimmed();
        }
        definition.choices.removeAll(QString());
        if (definition.choices.isEmpty() == (definition.type == PropertyType::Choice)) {
            throw Malformed{definition.name +
                                ": A property of type choice needs choices, and no other takes them.",
                            definition.name};
        }
        definition.defaultValue =
            valueOrThrow(definition.valueFrom(definition.defaultValue), definition.name, definition.name);
    }
}

Properties normalizedValues(const ProjectFile& project, const Properties& values, const QString& owner,
                            const QString& near)
{
    Properties normal;
    for (const auto& [name, typed] : values.asKeyValueRange()) {
        const auto definition = valueOrThrow(project.property(name), owner, near.isEmpty() ? name : near);
        const QString value = valueOrThrow(definition.valueFrom(typed), owner, near.isEmpty() ? typed : near);
        if (!value.isEmpty()) {
            normal.insert(definition.name, value);
        }
    }
    return normal;
}

void normalizeRules(ProjectFile& project)
{
    int number = 0;
    for (Rule& rule : project.rules) {
        const QString owner = "Rule " + QString::number(++number);
        rule.type = rule.type.isEmpty() ? QString() : knownObjectType(rule.type);
        rule.properties = normalizedValues(project, rule.properties, owner, {});
        if (rule.properties.isEmpty()) {
            throw Malformed{owner + " sets nothing. Give it a value.", "rules"};
        }
        for (const SizeRange& range : {rule.rows, rule.bytes}) {
            if (range.most && range.least > range.most) {
                throw Malformed{owner + " can match nothing: its least size is above its greatest.", "rules"};
            }
        }
    }
}

void normalizeEnvironments(QList<Environment>& environments)
{
    QSet<QString> taken;
    QSet<QString> connections;
    for (Environment& environment : environments) {
        environment.name = settingName(environment.name, "an environment", taken);
        if (environment.connection.isEmpty() || connections.contains(environment.connection)) {
            throw Malformed{"The environment " + environment.name + " needs a connection of its own.",
                            environment.name};
        }
        connections.insert(environment.connection);
        if (QStringList(environment.databases.values()).removeDuplicates() > 0) {
            throw Malformed{"The environment " + environment.name + " maps two databases to one.",
                            environment.name};
        }
        for (const QString& database : std::as_const(environment.shared)) {
            if (environment.databases.contains(database)) {
                throw Malformed{"The environment " + environment.name + " both maps and shares " + database +
                                    ". Keep one.",
                                environment.name};
            }
        }
    }
}

// Touches only those that need it, because the first change copies them all.
void normalizeObjects(ProjectFile& project)
{
    const ObjectMap written = project.objects;
    QSet<std::pair<QString, QString>> good; // most objects repeat a few values
    const auto isGood = [&](const auto& value) { return good.contains(value); };
    for (const auto& [name, settings] : written.asKeyValueRange()) {
        const Properties& own = settings.properties;
        if (own.isEmpty() ? settings.load.has_value()
                          : std::all_of(own.keyValueBegin(), own.keyValueEnd(), isGood)) {
            continue;
        }
        const Properties normal = normalizedValues(project, own, name, name);
        good += {normal.keyValueBegin(), normal.keyValueEnd()};
        if (normal.isEmpty() && !settings.load) {
            project.objects.remove(name);
        } else if (normal != own) {
            project.objects[name].properties = normal;
        }
    }
}

} // namespace

std::optional<Malformed> normalize(ProjectFile& project)
{
    try {
        normalizeDefinitions(project.properties);
        normalizeKeys(project.parameters, "a parameter");
        normalizeKeys(project.templates, "a template");
        normalizeRules(project);
        normalizeEnvironments(project.environments);
        normalizeObjects(project);
        return std::nullopt;
    } catch (const Malformed& problem) {
        return problem;
    }
}

std::optional<Malformed> normalizeEdit(ProjectFile& project, const ProjectFile& earlier)
{
    const std::optional<QStringList> names = project.objectsEditedSince(earlier);
    if (!names) {
        return normalize(project);
    }
    ProjectFile few = project;
    few.objects = {};
    for (const QString& name : *names) {
        few.objects.insert(name, project.objects.take(name));
    }
    auto problem = normalize(few);
    for (const auto& [name, settings] : few.objects.asKeyValueRange()) {
        project.objects.insert(name, settings);
    }
    return problem;
}

} // namespace snowdesk
