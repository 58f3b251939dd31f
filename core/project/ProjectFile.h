#pragma once

#include "core/project/Environment.h"
#include "core/project/Property.h"
#include "core/sql/PackedNames.h"

#include <optional>

namespace snowdesk {

// Every object, column and warehouse name here is in SQL form: quoted where it must be, else upper case.

// How one table is filled from another.
struct LoadDefinition {
    QString templateName;
    QString source;
    sql::PackedNames keys;
    sql::PackedNames columns;
    QString loadTime;
    QString hashDiff;
    NameMap mapping; // target column to source column, where they differ

    bool operator==(const LoadDefinition&) const = default;
};

struct ObjectSettings {
    Properties properties;
    std::optional<LoadDefinition> load;

    bool operator==(const ObjectSettings&) const = default;
};

// By the text of their ObjectKey.
using ObjectMap = QMap<QString, ObjectSettings>;

// Both ends are included.
struct SizeRange {
    std::optional<qint64> least;
    std::optional<qint64> most;

    bool limits() const { return least || most; }
    // An unknown size, which is negative, is within no limit.
    bool admits(qint64 size) const
    {
        return !limits() || (size >= least.value_or(0) && size <= most.value_or(size));
    }
    bool operator==(const SizeRange&) const = default;
};

// Gives properties to every object that meets all of its conditions. Schema and name are globs.
struct Rule {
    QString schema;
    QString name;
    QString type; // empty for any but a procedure
    Properties properties;
    SizeRange rows;
    SizeRange bytes;

    bool operator==(const Rule&) const = default;
};

// The content of snowdesk.json.
struct ProjectFile {
    static constexpr int newestFormat = 2;
    static inline const QString fileName = QStringLiteral("snowdesk.json");

    QStringList databases;
    QList<Rule> rules;
    ObjectMap objects;
    QList<PropertyDefinition> properties; // without the built-in one
    QMap<QString, QString> parameters;
    QList<Environment> environments;
    QMap<QString, QString> templates; // the project's own, which hide shipped ones of the same name

    // With the built-in warehouse first.
    QList<PropertyDefinition> allProperties() const;
    Result<PropertyDefinition> property(const QString& name) const;

    // The environment in use is the one whose connection was chosen. Null when none has it.
    const Environment* environmentFor(const QString& connectionName) const;
    Result<Environment> environmentNamed(const QString& name) const;

    // Those that it lists, and those of its objects, in SQL form.
    QStringList ownDatabases() const;

    // An empty file is an empty project.
    static Result<ProjectFile> parse(QByteArray bytes, const QString& path);

    // In a stable order, laid out for git to merge, and in the oldest format that can hold it.
    QByteArray serialize() const;

    // The few objects that may differ from those of `earlier`, of which this is an edited copy. Nothing if
    // anything else differs. Most edits are such, and can skip the work for all other objects.
    std::optional<QStringList> objectsEditedSince(const ProjectFile& earlier) const;
    // `text`, the file of `earlier`, with just those objects written again.
    QByteArray serializeEdit(const ProjectFile& earlier, QByteArray text) const;

    bool operator==(const ProjectFile&) const = default;
};

} // namespace snowdesk
