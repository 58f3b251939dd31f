#pragma once

#include <QString>

class QLabel;

namespace snowdesk::ui {

// Shortens each word of more than `longestWord` characters in its middle, since a label cannot wrap one.
QString abridged(const QString& text, int longestWord);

// Shows up to a few lines of abridged text. The tool tip has what was left out.
void setAbridged(QLabel* label, const QString& text, int longestWord);

} // namespace snowdesk::ui
