#pragma once

#include "core/project/Environment.h"

// Turns names as a person types them into SQL form, and back.
namespace snowdesk {

// A column, database or warehouse.
Result<QString> singleName(const QString& typed);

// The same, or nothing for blank text.
Result<QString> optionalName(const QString& typed);

// A table: DATABASE.SCHEMA.NAME.
Result<QString> fullName(const QString& typed);

// "A, b" and "A = B, C = D". A line break serves as a comma.
Result<QStringList> nameList(const QString& typed);
Result<NameMap> nameMap(const QString& typed);
QString nameMapText(const NameMap& map);

// The account's spelling of a single name in SQL form.
QString storedName(const QString& name);

// A task can have the name of a table. It then has this where a procedure has its argument types.
inline const QString taskMark = QStringLiteral(" [task]");

// What identifies an object in a project: DATABASE.SCHEMA.NAME, and a procedure's argument types.
struct ObjectKey {
    sql::ObjectName name;
    QString arguments; // "(VARCHAR, NUMBER)", taskMark, or empty

    static Result<ObjectKey> parse(const QString& typed);
    static Result<QString> textOf(const QString& typed);
    QString text() const { return name.sql() + arguments; }
};

} // namespace snowdesk
