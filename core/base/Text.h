#pragma once

#include <QString>

namespace snowdesk {

// Matches the whole text, ignoring letter case. * is any run of characters and ? any one.
bool matchesGlob(QStringView pattern, QStringView text);

// "1 change", "1,200 changes". `plural` is for nouns that do not just add an s.
QString counted(qint64 count, const QString& noun, const QString& plural = {});

// "1,200"
QString grouped(qint64 number);

} // namespace snowdesk
