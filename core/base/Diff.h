#pragma once

#include <QList>
#include <QString>

namespace snowdesk {

struct DiffLine {
    enum class Kind { Same, Added, Removed, Skipped };

    Kind kind = Kind::Same;
    QString text;                            // for Skipped, how much was left out
    int number = 0;                          // in the old text for Removed, else in the new
    QList<std::pair<int, int>> changedWords; // start and length, in a line that replaces a similar one
};

// A unified diff in which long unchanged stretches are skipped.
QList<DiffLine> diffLines(const QString& before, const QString& after);

} // namespace snowdesk
