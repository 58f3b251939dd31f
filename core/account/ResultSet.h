#pragma once

#include <QStringList>

#include <optional>

namespace snowdesk {

// A SHOW that gives this many rows may have left some out.
constexpr qsizetype showRowLimit = 10'000;

// A statement's rows, as text so that no number loses a digit. NULL is a null QString.
struct ResultSet {
    QStringList columns; // in lower case
    QList<QStringList> rows;

    // Null when there is no such row or column: which columns a SHOW has varies between releases.
    QString value(qsizetype row, QStringView column) const
    {
        return row < rows.size() ? rows[row].value(columns.indexOf(column)) : QString();
    }

    QString firstValue() const { return rows.value(0).value(0); }

    // The row of a SHOW whose name is exactly this. LIKE ignores case, and treats _ as a wildcard.
    std::optional<qsizetype> rowNamed(const QString& name) const;

    // For the property/value rows that DESC returns.
    QString property(QStringView name) const;
};

} // namespace snowdesk
