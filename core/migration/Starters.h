#pragma once

#include "core/migration/Progress.h"

namespace snowdesk::migration {

// The oldest release that the Java starter is checked against.
inline const QString newSdkCoordinates = "com.snowflake:snowpipe-streaming:1.1.2";

enum class Language { Java, Python };

struct Starter {
    QString fileName;
    QString text;
};

// A writer for the table's pipe, with the handed-over offsets in it.
Starter starterFor(const TableProgress& table, Language language);

// Writes both starters of each table, and gives their paths. One that has been edited is never overwritten.
Result<QStringList> writeStarters(const QList<TableProgress>& tables, const QString& folder);

} // namespace snowdesk::migration
