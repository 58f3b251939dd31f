#pragma once

#include "core/warehouse/assignment/ObjectList.h"

namespace snowdesk {

// One of a project's lists, in words. The first cell of a row names it.
struct SettingsTable {
    QStringList titles;
    QList<QStringList> rows;
};

// With how many of `objects` each rule matches, and how many take a value from it.
SettingsTable rulesTable(const ProjectFile& project, const QList<ObjectRow>& objects);
SettingsTable propertiesTable(const ProjectFile& project);
SettingsTable parametersTable(const ProjectFile& project);
SettingsTable environmentsTable(const ProjectFile& project);
SettingsTable templatesTable(const ProjectFile& project);

} // namespace snowdesk
