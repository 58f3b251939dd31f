#pragma once

#include "core/project/Environment.h"

namespace snowdesk {

// The databases that some SQL names, as it has them but in SQL form. An application counts as one.
struct WrittenNames {
    QStringList databases;
    QStringList mentioned;       // in strings that may be only text
    bool builtAtRunTime = false; // so there may be others
};

struct MappedSql {
    QString text;
    WrittenNames names; // from before the mapping
};

// Gives each database the name that `map` has for it, in strings and stage paths too. All else stays as it
// is.
MappedSql mapDatabases(QStringView sql, const NameMap& map);

} // namespace snowdesk
