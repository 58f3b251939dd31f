#pragma once

#include "ui/theme/Theme.h"

#include <QStyleOption>

#include <optional>

class QPainter;

// How Style draws each part of a widget.
namespace snowdesk::ui::parts {

QByteArray lookOf(const QWidget* widget);
std::optional<Tone> toneOf(const QWidget* widget);

// The room between a button's edge and its label, and between its icon and its text.
QMargins buttonPadding(const QWidget* button);
int iconGap(const QWidget* button);

constexpr int tabGap = 16;

void drawButton(QPainter& painter, const QStyleOptionButton& option, const QWidget* button);
void drawCheckBox(QPainter& painter, const QStyleOption& option);
void drawBranch(QPainter& painter, const QStyleOption& option);
void drawField(QPainter& painter, const QStyleOption& option);
void drawComboBox(QPainter& painter, const QStyleOption& option, const QRect& arrow);
// False for a frame that has no look of ours.
bool drawFrame(QPainter& painter, const QStyleOption& option, const QWidget* frame);
void drawPopup(QPainter& painter, const QStyleOption& option);
void drawUnderlined(QPainter& painter, const QRect& area, const QColor& fill);
void drawHeader(QPainter& painter, const QStyleOptionHeader& option);
void drawTab(QPainter& painter, const QStyleOptionTab& option);
void drawScrollHandle(QPainter& painter, const QRect& handle, bool active);
void drawProgress(QPainter& painter, const QStyleOptionProgressBar& option);
void drawMenuTitle(QPainter& painter, const QStyleOptionMenuItem& option);
void drawMenuItem(QPainter& painter, const QStyleOptionMenuItem& option);

} // namespace snowdesk::ui::parts
