#pragma once

#include "ui/warehouses/Routing.h"

class QWidget;

// The tabs that each edit a list in the project file.
namespace snowdesk::ui {

QWidget* createRulesTab(Routing& routing);
QWidget* createPropertiesTab(Routing& routing);
QWidget* createEnvironmentsTab(Routing& routing);

} // namespace snowdesk::ui
