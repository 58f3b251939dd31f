#include "core/account/TableColumns.h"

#include "core/account/AccountErrors.h"
#include "core/sql/Cursor.h"

namespace snowdesk {
namespace {

// Words such as TRANSIENT, HYBRID and ICEBERG come before TABLE, two at most.
bool acceptTableOpening(sql::Cursor& cursor)
{
    if (!cursor.accept("CREATE OR REPLACE")) {
        return false;
    }
    for (int words = 0; words < 2 && !cursor.peek().is("TABLE"); ++words) {
        cursor.take();
    }
    return cursor.accept("TABLE");
}

QStringList columnListAt(sql::Cursor& cursor)
{
    QStringList names;
    for (const QStringView column : cursor.parenthesized().value_or(QList<QStringView>())) {
        names.append(sql::quoteName(sql::Cursor(column).name()));
    }
    return names;
}

// INDEX is not reserved: INDEX BY_NAME(NAME) is a hybrid table's index, and INDEX NUMBER(38,0) a column.
bool isIndex(sql::Cursor item, const TableColumns& columns)
{
    return item.accept("INDEX") && !item.name().isEmpty() &&
           columns.all.contains(columnListAt(item).value(0));
}

void takeColumn(sql::Cursor& item, TableColumns& columns)
{
    const QString name = columns.all.emplace_back(sql::quoteName(item.name()));
    while (!item.atEnd()) {
        if (item.accept("AS")) {
            columns.virtualOnes.append(name);
        } else if (item.accept("AUTOINCREMENT") || item.accept("IDENTITY")) {
            columns.numbered.append(name);
        } else if (item.accept("PRIMARY KEY")) {
            columns.key = {name};
        } else if (!item.parenthesized() && item.name().isEmpty()) {
            item.take();
        }
    }
}

} // namespace

std::optional<TableColumns> TableColumns::fromDdl(QStringView statement)
{
    sql::Cursor cursor(statement);
    if (!acceptTableOpening(cursor)) {
        return std::nullopt;
    }
    TableColumns columns{sql::quoteName(cursor.name())};
    // A clustering key may come first, in parentheses of its own.
    if (cursor.accept("CLUSTER BY")) {
        cursor.accept("LINEAR");
        cursor.parenthesized();
    }
    for (const QStringView definition : cursor.parenthesized().value_or(QList<QStringView>())) {
        sql::Cursor item(definition);
        if (item.accept("CONSTRAINT")) {
            item.name();
        }
        if (item.accept("PRIMARY KEY")) {
            columns.key = columnListAt(item);
        } else if (!item.accept("UNIQUE") && !item.accept("FOREIGN KEY") && !item.accept("CHECK") &&
                   !isIndex(item, columns)) {
            takeColumn(item, columns);
        }
    }
    return columns.all.isEmpty() ? std::nullopt : std::optional(columns);
}

Result<TableColumns> TableColumns::read(Connection& connection, const QString& table,
                                        const std::stop_token& stop)
{
    TRY_LET(shown, unlessRefused(connection.read("SHOW COLUMNS IN TABLE " + table, stop)));
    TRY_LET(keys, unlessRefused(connection.read("SHOW PRIMARY KEYS IN TABLE " + table, stop)));
    TableColumns columns{table};
    for (qsizetype row = 0; shown && row < shown->rows.size(); ++row) {
        const QString name = columns.all.emplace_back(sql::quoteName(shown->value(row, u"column_name")));
        if (shown->value(row, u"kind").startsWith(u"VIRTUAL")) {
            columns.virtualOnes.append(name);
        }
        if (!shown->value(row, u"autoincrement").isEmpty()) {
            columns.numbered.append(name);
        }
    }
    QMap<int, QString> bySequence;
    for (qsizetype row = 0; keys && row < keys->rows.size(); ++row) {
        bySequence.insert(keys->value(row, u"key_sequence").toInt(),
                          sql::quoteName(keys->value(row, u"column_name")));
    }
    columns.key = bySequence.values();
    return columns;
}

void TableColumns::storeIn(CatalogObject& object) const
{
    object.columns = all;
    object.primaryKey = key;
    object.virtualColumns = virtualOnes;
    object.numberedColumns = numbered;
}

} // namespace snowdesk
