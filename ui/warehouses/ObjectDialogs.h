#pragma once

#include "ui/warehouses/Routing.h"

class QWidget;

// The small dialogs of the Objects tab.
namespace snowdesk::ui {

void chooseDatabases(Routing& routing, QWidget* parent);

// Offers to create a warehouse, suspended.
void offerWarehouse(Routing& routing, const QString& name, QWidget* parent);

// Shows what is on the clipboard, and applies it as an import would.
void pasteAssignments(Routing& routing, QWidget* parent);

} // namespace snowdesk::ui
