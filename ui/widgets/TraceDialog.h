#pragma once

#include <QString>

class QWidget;

namespace snowdesk::ui {

// A dialog named "trace", with what the driver added to an error's message.
void showTrace(QWidget* parent, const QString& message, const QString& trace);

} // namespace snowdesk::ui
