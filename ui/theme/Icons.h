#pragma once

#include "ui/theme/Theme.h"

#include <QIcon>

// Names are those of Bootstrap Icons, and must be listed in icons.txt.
namespace snowdesk::ui {

// These follow the theme as it changes.
QIcon icon(const QString& name, Tone tone = Tone::Neutral);
QIcon iconOnAccent(const QString& name);

QIcon productIcon();

QPixmap iconPixmap(const QString& name, const QColor& color, int size, qreal pixelRatio);

} // namespace snowdesk::ui
