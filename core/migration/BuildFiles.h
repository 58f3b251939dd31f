#pragma once

#include "core/migration/Scanner.h"

namespace snowdesk::migration {

// Maven's, Gradle's with its version catalogs, and sbt's.
bool isBuildFile(const QString& path);

QList<Finding> classicDependencies(const QString& path, const QByteArray& bytes);

} // namespace snowdesk::migration
