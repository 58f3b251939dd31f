#pragma once

#include "core/base/Result.h"

#include <QMap>
#include <QStringList>

#include <optional>

namespace snowdesk {

// Every object, column and warehouse name here is in SQL form: quoted where it must be, else upper case.

using Properties = QMap<QString, QString>;

inline const QString warehouseProperty = QStringLiteral("warehouse");

// How one table is filled from another.
struct LoadDefinition {
    QString templateName;
    QString source;
    QStringList keys;
    QStringList columns;
    QString loadTime;
    QString hashDiff;
    QMap<QString, QString> mapping; // target column to source column, where they differ

    bool operator==(const LoadDefinition&) const = default;
};

struct ObjectSettings {
    Properties properties;
    std::optional<LoadDefinition> load;

    bool operator==(const ObjectSettings&) const = default;
};

// Gives properties to every object that all of its non-empty patterns match.
struct Rule {
    QString schema;
    QString name;
    QString type;
    Properties properties;

    bool operator==(const Rule&) const = default;
};

// The content of snowdesk.json.
struct ProjectFile {
    static constexpr int format = 1;
    static inline const QString fileName = QStringLiteral("snowdesk.json");

    QStringList databases;
    QList<Rule> rules;
    QMap<QString, ObjectSettings> objects; // by full name

    static Result<ProjectFile> parse(const QByteArray& bytes, const QString& path);

    // In a stable order with one line for each object, so that diffs are small and merges easy.
    QByteArray serialize() const;

    bool operator==(const ProjectFile&) const = default;
};

} // namespace snowdesk
