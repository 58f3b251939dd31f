#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace snowdesk {

struct CsvRow {
    int line = 0;      // where it starts
    QStringList cells; // trimmed; in a CsvTable, one for each column
};

struct CsvTable {
    int headerLine = 0;
    QStringList columns; // in lower case, with _ for spaces and hyphens; empty for a column with no title
    QList<CsvRow> rows;  // without the empty ones

    // Empty when there is no such column.
    QString value(const CsvRow& row, const QString& column) const
    {
        return row.cells.value(columns.indexOf(column));
    }
};

// Reads a sheet as spreadsheets save or copy it, with commas, semicolons, tabs or bars. The header is the
// first row, within 50 lines, that has every `required` column; rows above it are a title. `path` is for
// errors.
Result<CsvTable> parseCsv(const QString& text, const QStringList& required, const QString& path);

// Refuses a file above 64 MB.
Result<CsvTable> readCsv(const QString& path, const QStringList& required);

// UTF-8 with commas. A cell that a spreadsheet would run as a formula gains an apostrophe, which parseCsv
// takes off again.
QByteArray writeCsv(const QList<QStringList>& rows);

} // namespace snowdesk
