#pragma once

#include "app/sandbox/catalog/Object.h"

namespace snowdesk::sandbox {

// One column of a CREATE TABLE.
Column readColumn(QStringView definition);

// Refuses a name in `list`, as after INSERT INTO t, that is not a stored column of `table`.
void requireColumns(const Object& table, const QList<QStringView>& list);

QList<Column> primaryKeyOf(const Object& table);

// A type such as NUMBER(12,2), taken apart under the names that SHOW COLUMNS uses.
Properties typeDetails(const QString& dataType);

} // namespace snowdesk::sandbox
