#pragma once

#include "ui/document/Document.h"

class QWidget;

namespace snowdesk::ui {

// Tests the chosen connection, and shows a report that can be copied.
void showDoctor(const Document& document, QWidget* parent);

} // namespace snowdesk::ui
