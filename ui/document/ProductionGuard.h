#pragma once

#include "core/plan/Plan.h"
#include "ui/document/ProjectDocument.h"

class QWidget;

namespace snowdesk::ui {

// If `plan` holds a risky step for production, asks the user to type its name, calls `proceed` if they do,
// and returns true. Otherwise it does nothing and returns false.
bool askOnProduction(QWidget* parent, const ProjectDocument& project, const Connection& connection,
                     const Plan& plan, const std::function<void()>& proceed,
                     const std::function<void()>& declined = {});

} // namespace snowdesk::ui
