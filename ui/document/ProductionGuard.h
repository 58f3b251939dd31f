#pragma once

#include "core/plan/Plan.h"
#include "ui/document/ProjectDocument.h"

class QWidget;

namespace snowdesk::ui {

// Asks what `plan` calls for, which may be nothing: the destination's name for a risk to production, or else
// consent to its drops. `proceed` learns whether the name was typed.
void askBeforeWriting(QWidget* parent, const ProjectDocument& project, const Connection& connection,
                      const Plan& plan, const std::function<void(bool confirmedProduction)>& proceed,
                      const std::function<void()>& declined = {});

} // namespace snowdesk::ui
