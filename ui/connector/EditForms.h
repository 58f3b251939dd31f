#pragma once

#include "ui/document/ProjectDocument.h"

class QWidget;

// The forms that edit a connector. The project has an app, and `signature` is one of its procedures.
namespace snowdesk::ui {

void askForHandler(QWidget* parent, ProjectDocument& project, const QString& signature);
void askForSlots(QWidget* parent, ProjectDocument& project, const QString& signature);
void askForComponents(QWidget* parent, ProjectDocument& project);

} // namespace snowdesk::ui
