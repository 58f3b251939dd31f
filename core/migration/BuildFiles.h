#pragma once

#include "core/migration/Scanner.h"

namespace snowdesk::migration {

// In any letter case.
bool endsWithAny(const QString& path, std::initializer_list<const char*> endings);

// Maven's, Gradle's with its properties and version catalogs, and sbt's.
bool isBuildFile(const QString& path);

QList<Finding> classicDependencies(const QString& path, QString text);

} // namespace snowdesk::migration
