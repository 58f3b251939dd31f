#pragma once

#include "core/account/NamedDatabase.h"
#include "core/base/Files.h"

#include <QSqlQuery>
#include <QVariant>

namespace snowdesk::test {

// Runs a statement on one of the user's SQLite files, with no migration, and gives its first value.
inline QVariant inStore(const QString& fileName, const QString& sql)
{
    NamedDatabase database("QSQLITE");
    database->setDatabaseName(dataPath(fileName));
    database->open();
    QSqlQuery query(*database);
    if (!query.exec(sql)) {
        qFatal("%s failed", qPrintable(sql));
    }
    return query.next() ? query.value(0) : QVariant();
}

} // namespace snowdesk::test
