#pragma once

#include "ui/document/ProjectDocument.h"

class QWidget;

namespace snowdesk::ui {

// Shows the project's build command in full, and runs it with its output only when the user says so.
void offerBuild(QWidget* parent, ProjectDocument& project);

} // namespace snowdesk::ui
