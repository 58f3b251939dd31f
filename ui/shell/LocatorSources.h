#pragma once

#include "ui/shell/Locator.h"

class QMenuBar;

namespace snowdesk::ui {

class ProjectView;

// Every enabled action in the menus.
LocatorSource actionSource(const QMenuBar& menus);

// The open project's procedures, objects, channels and tables to migrate.
QList<LocatorSource> projectSources(ProjectView& view);

} // namespace snowdesk::ui
