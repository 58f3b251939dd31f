#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"

namespace snowdesk {

// A table's columns and key, in SQL form.
struct TableColumns {
    QString table; // its full name
    QStringList all;
    QStringList key;
    QStringList virtualOnes;
    QStringList numbered;

    // Nothing unless the statement creates a table, of whatever kind, and lists its columns.
    static std::optional<TableColumns> fromDdl(QStringView statement);
    // Empty when the role may not see them.
    static Result<TableColumns> read(Connection& connection, const QString& table,
                                     const std::stop_token& stop);

    void storeIn(CatalogObject& object) const;
};

} // namespace snowdesk
