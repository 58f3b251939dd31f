#include "core/base/Csv.h"

#include "core/base/Files.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <csv.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace snowdesk {
namespace {

constexpr int headerSearchLines = 50;
constexpr qsizetype mostColumns = 1000;
constexpr qsizetype mostCells = 5'000'000;
constexpr qsizetype mostRows = 1'000'000;

// Apostrophes are skipped, so that guarding a cell can always be reversed. A negative number is harmless.
bool looksLikeFormula(QStringView cell)
{
    while (cell.startsWith('\'')) {
        cell = cell.sliced(1);
    }
    cell = cell.trimmed();
    bool number = false;
    return !cell.isEmpty() && QStringView(u"=+-@").contains(cell.front()) &&
           !(cell.front() == '-' && std::isfinite(cell.toDouble(&number)) && number);
}

struct Records {
    QList<CsvRow> rows;
    CsvRow open{1}; // the one being read
    int line = 0;
    qsizetype cells = 0;
    bool unclosedQuote = false;

    bool overflowed() const { return cells > mostCells || rows.size() > mostRows; }

    static void takeCell(void* bytes, size_t size, void* self)
    {
        auto& records = *static_cast<Records*>(self);
        if (++records.cells > mostCells) {
            return;
        }
        const QString cell = QString::fromUtf8(static_cast<const char*>(bytes), qsizetype(size)).trimmed();
        records.open.cells.append(cell.startsWith('\'') && looksLikeFormula(cell) ? cell.sliced(1) : cell);
    }

    static void endRow(int /*terminator*/, void* self)
    {
        auto& records = *static_cast<Records*>(self);
        CsvRow row = std::exchange(records.open, {records.line + 1});
        const qsizetype written = row.cells.size();
        while (!row.cells.isEmpty() && row.cells.last().isEmpty()) {
            row.cells.removeLast();
        }
        // A spreadsheet may save millions of empty cells.
        records.cells -= records.overflowed() ? 0 : written - row.cells.size();
        if (!row.cells.isEmpty()) {
            records.rows.append(std::move(row));
        }
    }
};

// libcsv counts no lines, so it is given one at a time.
Records readRecords(const QByteArray& bytes, char separator, int lastLine)
{
    csv_parser parser{};
    // Not strict: quotes inside a bare cell are common, as in DB.SCHEMA."Order lines".
    csv_init(&parser, CSV_REPALL_NL);
    const auto cleanUp = qScopeGuard([&] { csv_free(&parser); });
    csv_set_delim(&parser, uchar(separator));
    Records records;
    for (qsizetype start = 0; start < bytes.size() && records.line < lastLine && !records.overflowed();) {
        const qsizetype end = bytes.indexOf('\n', start) + 1;
        ++records.line;
        csv_parse(&parser, bytes.constData() + start, size_t(end - start), Records::takeCell, Records::endRow,
                  &records);
        start = end;
    }
    records.unclosedQuote = records.open.line <= records.line;
    return records;
}

QStringList columnNames(QStringList titles)
{
    static const QRegularExpression gaps(R"([\s-]+)", QRegularExpression::UseUnicodePropertiesOption);
    for (QString& title : titles) {
        title = title.toLower().replace(gaps, "_");
    }
    return titles;
}

struct Header {
    char separator = 0;
    CsvRow row;
};

Header findHeader(const QByteArray& bytes, const QStringList& required)
{
    Header widest;
    for (const char separator : {',', ';', '\t', '|'}) {
        for (const CsvRow& row : readRecords(bytes, separator, headerSearchLines).rows) {
            const QStringList names = columnNames(row.cells);
            if (std::ranges::all_of(required, [&](const QString& name) { return names.contains(name); })) {
                widest =
                    names.size() > widest.row.cells.size() ? Header{separator, {row.line, names}} : widest;
                break;
            }
        }
    }
    return widest;
}

Status checkHeader(const CsvRow& header, const QString& path)
{
    if (header.cells.size() > mostColumns) {
        return fail(QString("The header has more than %1 columns.").arg(mostColumns), {},
                    {path, header.line});
    }
    for (const QString& name : header.cells) {
        if (!name.isEmpty() && header.cells.count(name) > 1) {
            return fail("Two columns are named " + name + '.', "Keep one.", {path, header.line});
        }
    }
    return {};
}

} // namespace

Result<CsvTable> parseCsv(const QString& text, const QStringList& required, const QString& path)
{
    const QByteArray bytes = text.toUtf8().replace("\r\n", "\n").replace('\r', '\n') + '\n';
    const Header header = findHeader(bytes, required);
    if (header.separator == 0) {
        return fail("No header row names the columns " + required.join(", ") + '.',
                    QString("Put one within the first %1 lines.").arg(headerSearchLines), {path});
    }
    TRY(checkHeader(header.row, path));
    Records records = readRecords(bytes, header.separator, std::numeric_limits<int>::max());
    if (records.overflowed() || records.rows.size() * header.row.cells.size() > mostCells) {
        return fail("A sheet may have 1,000,000 rows and 5,000,000 cells.", "Split it.",
                    {path, records.line});
    }
    if (records.unclosedQuote) {
        return fail("A double quote opens a cell and nothing closes it.",
                    "Close it, and double any quote inside the cell.", {path, records.open.line});
    }
    CsvTable table{header.row.line, header.row.cells};
    for (CsvRow& row : records.rows) {
        if (row.line <= table.headerLine) {
            continue;
        }
        if (row.cells.size() > table.columns.size()) {
            return fail("The row has more cells than the header has columns.",
                        "Put a cell in double quotes if it holds the separator.", {path, row.line});
        }
        row.cells.resize(table.columns.size());
        table.rows.append(std::move(row));
    }
    return table;
}

Result<CsvTable> readCsv(const QString& path, const QStringList& required)
{
    TRY_LET(text, readText(path, 64 * megabyte));
    return parseCsv(text, required, path);
}

QByteArray writeCsv(const QList<QStringList>& rows)
{
    static const QRegularExpression needsQuotes(R"([",;|\t\r\n])");
    QByteArray bytes;
    for (QStringList cells : rows) {
        for (QString& cell : cells) {
            if (looksLikeFormula(cell)) {
                cell.prepend('\'');
            }
            if (cell.contains(needsQuotes)) {
                cell = '"' + cell.replace('"', "\"\"") + '"';
            }
        }
        bytes += cells.join(',').toUtf8() + '\n';
    }
    return bytes;
}

} // namespace snowdesk
