#pragma once

#include <QWidget>

#include <functional>

namespace snowdesk::ui {

// Stands in for a widget that is made when first shown. Styling costs the same for a hidden widget as for a
// visible one, so tabs that are seldom opened would slow every start and every change of theme.
QWidget* lazy(std::function<QWidget*()> create);

} // namespace snowdesk::ui
